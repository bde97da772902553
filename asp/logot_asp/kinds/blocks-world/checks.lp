#defined goal/1.
block(X) :- init(on(X,_)).
said(S) :- init(S).
said(S) :- goal(S).
said(S) :- action(_,S).
said(S) :- said(neg(S)).
moved(X) :- said(on(X,_); clear(X); move(X,_,_)).
named(X) :- moved(X).
named(X) :- said(on(_,X); move(_,X,_); move(_,_,X)).

impossible(("the state never says where the {} block is",X)) :- named(X), X != table, not block(X).
impossible(("the table is spoken of as a block",)) :- moved(table).
impossible(("a move is denied, not made",)) :- action(_,neg(_)).
impossible(("the {} block is in two places: on {} and on {}",X,Y,Z)) :-
    init(on(X,Y)), init(on(X,Z)), Y < Z.
impossible(("both the {} block and the {} block are directly on the {} block",X,Y,Z)) :-
    init(on(X,Z)), init(on(Y,Z)), X < Y, Z != table.
impossible(("the {} block is said to be clear, but the {} block is on it",Y,X)) :-
    init(clear(Y)), init(on(X,Y)).
impossible(("the {} block is said not to be clear, but no block is on it",X)) :-
    init(neg(clear(X))), not init(on(_,X)).
impossible(("the {} block is said to be on {} and not to be",X,Y)) :-
    init(on(X,Y)), init(neg(on(X,Y))).

supported(X) :- init(on(X,Y)), not block(Y).
supported(X) :- init(on(X,Y)), supported(Y).
impossible(("the {} block is in a stack that never reaches the table",X)) :- block(X), not supported(X).
impossible(("there are {} blocks, and the limit is 200",N)) :- N = #count { X : block(X) }, N > 200.
