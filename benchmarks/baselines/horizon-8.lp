% Every shortest plan within eight steps, each a move or a pause.
% The caller looks for the observed moves among them.
#defined goal/1.
step(1..8).
block(X) :- init(on(X,_)).
place(X) :- block(X).
place(table).

{ occurs(T,move(X,From,To)) : block(X), place(From), place(To), X != From, X != To, From != To } 1 :-
    step(T).

holds(on(X,Y),0) :- init(on(X,Y)).
holds(on(X,To),T) :- occurs(T,move(X,_,To)).
holds(on(X,Y),T) :- holds(on(X,Y),T-1), step(T), not occurs(T,move(X,_,_)).
holds(clear(X),T) :- block(X), T = 0..8, not holds(on(_,X),T).

:- occurs(T,move(X,From,_)), not holds(on(X,From),T-1).
:- occurs(T,move(X,_,_)), not holds(clear(X),T-1).
:- occurs(T,move(_,_,To)), block(To), not holds(clear(To),T-1).

:- goal(on(X,Y)), not holds(on(X,Y),8).
:- goal(clear(X)), not holds(clear(X),8).
:- goal(neg(S)), holds(S,8).

#minimize { 1,T : occurs(T,_) }.
#show occurs/2.
