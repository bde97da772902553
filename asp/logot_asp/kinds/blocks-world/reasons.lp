#defined unmet/1.
#defined moving/1.
fails(T,Why) :- illegal(T,Why), not illegal(S,_) : step(S), S < T.
because(("Move {} fails: the {} block is not clear, as the {} block is on it.",T,X,Y)) :-
    fails(T,covered(X)), holds(on(Y,X),T-1).
because(("Move {} fails: the {} block is on {}, not on {}.",T,X,Y,From)) :-
    fails(T,elsewhere(X,From)), holds(on(X,Y),T-1).
because(("Move {} fails: the {} block can't go on itself.",T,X)) :- fails(T,itself(X)).
because(("Move {} fails: it would leave the {} block where it is.",T,X)) :- fails(T,in_place(X)).

% Goal recognition ends in a state of its own choosing, which explains nothing.
missed(S) :- unmet(S), not illegal(_,_), not moving(_).
because(("At the end, the {} block is on {}, not on {}.",X,Z,Y)) :-
    missed(on(X,Y)), holds(on(X,Z),T), last(T).
because(("At the end, the {} block is on {}.",X,Y)) :- missed(neg(on(X,Y))).
because(("At the end, the {} block is not clear.",X)) :- missed(clear(X)).
because(("At the end, the {} block is clear.",X)) :- missed(neg(clear(X))).
