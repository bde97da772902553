cell(R,C) :- size(Rows,Columns), R = 1..Rows, C = 1..Columns.
next(R,C,R+DR,C+DC) :- cell(R,C), cell(R+DR,C+DC), (DR,DC) = (0,1;1,0;0,-1;-1,0).
value(1..Rows*Columns) :- size(Rows,Columns).

%% Each cell holds one positive number.
1 { fill(R,C,V) : value(V) } 1 :- cell(R,C).

%% A cell with a clue holds that number.
:- clue(R,C,V), not fill(R,C,V).

%% Neighbours that hold the same number belong to the same region, and a region is connected. It may hold any number of clues, or none.
same(R,C,S,D) :- next(R,C,S,D), fill(R,C,V), fill(S,D,V).
joined(R,C,R,C) :- cell(R,C).
joined(R,C,T,E) :- joined(R,C,S,D), same(S,D,T,E).

%% Each cell's number is the number of cells in its region, which may be larger than every clue.
:- fill(R,C,V), not V { joined(R,C,S,D) } V.
