% A plan with a pause is the same plan without it.
:- moving(T), step(T-1), not moving(T-1).

% In the end each block is in one place, carries at most one other, and stands over the table.
ends(X,Y) :- holds(on(X,Y),T), last(T).
:- block(X), not 1 { ends(X,Y) } 1.
:- block(Y), 2 { ends(X,Y) }.
#edge (X,Y) : ends(X,Y).

% Counting the blocks that must move rules out short plans at once.
stirs(X) :- lifts(_,X).
:- init(on(X,Y)), not ends(X,Y), not stirs(X).
:- init(on(X,Y)), stirs(Y), not stirs(X).
:- init(on(X,Y)), block(Y), ends(Z,Y), stirs(Z), not stirs(X).
:- time(T), not moving(T+1), T+1 { stirs(X) }.
