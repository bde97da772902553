%% The given moves are made one after another, in their order.
step(T) :- action(T,_).
lifts(T,X) :- action(T,move(X,_,_)).
from(T,From) :- action(T,move(_,From,_)).
onto(T,To) :- action(T,move(_,_,To)).

%% The answer is true if no move is illegal, and false otherwise.
verdict(true) :- not illegal(_,_).
verdict(false) :- illegal(_,_).
