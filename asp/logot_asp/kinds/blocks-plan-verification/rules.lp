%% The given moves are made one after another, in their order.
step(T) :- action(T,_).
lifts(T,X) :- action(T,move(X,_,_)).
from(T,From) :- action(T,move(_,From,_)).
onto(T,To) :- action(T,move(_,_,To)).

%% A statement of the goal is judged after the last move.
unmet(on(X,Y)) :- goal(on(X,Y)), last(T), not holds(on(X,Y),T).
unmet(clear(X)) :- goal(clear(X)), last(T), not holds(clear(X),T).
unmet(neg(S)) :- goal(neg(S)), last(T), holds(S,T).

%% The answer is true if no move is illegal and every statement of the goal is true, and false otherwise.
verdict(true) :- not illegal(_,_), not unmet(_).
verdict(false) :- not verdict(true).
