cell(R,C) :- size(Rows,Columns), R = 1..Rows, C = 1..Columns.
next(R,C,R+DR,C+DC) :- cell(R,C), cell(R+DR,C+DC), (DR,DC) = (0,1;1,0;0,-1;-1,0).

%% Each cell is either shaded or not.
{ shaded(R,C) } :- cell(R,C).

%% No number is unshaded twice in a row.
:- number(R,C,V), number(R,D,V), C < D, not shaded(R,C), not shaded(R,D).

%% No number is unshaded twice in a column.
:- number(R,C,V), number(S,C,V), R < S, not shaded(R,C), not shaded(S,C).

%% No two shaded cells are neighbours.
:- shaded(R,C), shaded(S,D), next(R,C,S,D), (R,C) < (S,D).

%% The unshaded cells are all connected through unshaded neighbours.
reached(1,1) :- not shaded(1,1).
reached(1,2) :- shaded(1,1), cell(1,2), not shaded(1,2).
reached(2,1) :- shaded(1,1), cell(2,1), not cell(1,2), not shaded(2,1).
reached(S,D) :- reached(R,C), next(R,C,S,D), not shaded(S,D).
:- cell(R,C), not shaded(R,C), not reached(R,C).
