% Fillomino, stated directly: any number in any cell, and reachability between all pairs of cells.
cell(R,C) :- size(Rows,Columns), R = 1..Rows, C = 1..Columns.
next(R,C,R,C+1; R,C+1,R,C) :- cell(R,C), cell(R,C+1).
next(R,C,R+1,C; R+1,C,R,C) :- cell(R,C), cell(R+1,C).
value(1..Rows*Columns) :- size(Rows,Columns).

1 { fill(R,C,V) : value(V) } 1 :- cell(R,C).
:- clue(R,C,V), not fill(R,C,V).

same(R,C,S,D) :- next(R,C,S,D), fill(R,C,V), fill(S,D,V).
joined(R,C,R,C) :- cell(R,C).
joined(R,C,T,E) :- joined(R,C,S,D), same(S,D,T,E).
:- fill(R,C,V), N = #count { S,D : joined(R,C,S,D) }, N != V.

#show fill/3.
