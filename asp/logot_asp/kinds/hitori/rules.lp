cell(R,C) :- size(Rows,Columns), R = 1..Rows, C = 1..Columns.
next(R,C,R,C+1; R,C+1,R,C) :- cell(R,C), size(_,Columns), C < Columns.
next(R,C,R+1,C; R+1,C,R,C) :- cell(R,C), size(Rows,_), R < Rows.

%% Each cell is either shaded or not.
{ shaded(R,C) } :- cell(R,C).

%% No number is unshaded twice in a row.
:- number(R,C,V), number(R,D,V), C < D, not shaded(R,C), not shaded(R,D).

%% No number is unshaded twice in a column.
:- number(R,C,V), number(S,C,V), R < S, not shaded(R,C), not shaded(S,C).

%% No two shaded cells are neighbours.
:- shaded(R,C), shaded(R,C+1).
:- shaded(R,C), shaded(R+1,C).

%% The unshaded cells are all connected through unshaded neighbours.
% Walk along the rows to the first unshaded cell, and reach out from there.
walked(1,1).
walked(R,C+1) :- walked(R,C), shaded(R,C), cell(R,C+1).
walked(R+1,1) :- walked(R,C), shaded(R,C), size(Rows,C), R < Rows.
reached(R,C) :- walked(R,C), not shaded(R,C).
reached(S,D) :- reached(R,C), next(R,C,S,D), not shaded(S,D).
:- cell(R,C), not shaded(R,C), not reached(R,C).
