%% The given moves are made one after another, in their order.
step(T) :- action(T,_).
occurs(T,M) :- action(T,M).

%% The answer is true if no move is illegal, and false otherwise.
verdict(true) :- not illegal(_,_).
verdict(false) :- illegal(_,_).
