% A clue's region is exactly the cells of its number that touch it.
:- region(A,(R,C)), leader(A,V), not fill(R,C,V).
:- region(A,X), leader(A,V), next(X,(R,C)), fill(R,C,V), not region(A,(R,C)).
:- region(A,B), leader(B,_), near(B,A), not region(B,A).

% A number above the cap needs a clue.
:- fill(R,C,V), V > cap, not region(A,(R,C)) : near(A,(R,C)), leader(A,V).

% A 1 has no equal neighbour, a 2 has one, and any larger number has one or more.
:- fill(R,C,1), same((R,C),_).
:- fill(R,C,2), 2 { same((R,C),Y) }.
:- fill(R,C,V), V > 1, not fill(S,D,V) : next((R,C),(S,D)).
