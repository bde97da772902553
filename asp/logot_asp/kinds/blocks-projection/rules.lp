%% The given moves are made one after another, in their order.
step(T) :- action(T,_).
lifts(T,X) :- action(T,move(X,_,_)).
from(T,From) :- action(T,move(_,From,_)).
onto(T,To) :- action(T,move(_,_,To)).

%% A statement of the query is judged after the last move.
unmet(on(X,Y)) :- goal(on(X,Y)), last(T), not holds(on(X,Y),T).
unmet(clear(X)) :- goal(clear(X)), last(T), not holds(clear(X),T).
unmet(neg(S)) :- goal(neg(S)), last(T), holds(S,T).

%% If a move is illegal there is no answer. Otherwise the answer is true if every statement of the query is true, and false if not.
verdict(true) :- not illegal(_,_), not unmet(_).
verdict(false) :- not illegal(_,_), unmet(_).
