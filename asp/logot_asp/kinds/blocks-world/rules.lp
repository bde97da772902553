% Each task defines step/1. The move of step T lifts(T,X) a block from(T,From) and puts it onto(T,To).
block(X) :- init(on(X,_)).
time(0).
time(T) :- step(T).
last(T) :- time(T), not time(T+1).

%% At the start, each block is on the table or on the block that the state puts it on.
holds(on(X,Y),0) :- init(on(X,Y)).

%% A block is clear when no block is on it, whether or not the state says so.
holds(clear(X),T) :- block(X), time(T), not holds(on(_,X),T).

%% A move puts its block on its destination, and every other block stays where it is.
holds(on(X,To),T) :- lifts(T,X), onto(T,To).
holds(on(X,Y),T) :- holds(on(X,Y),T-1), step(T), not lifts(T,X).

%% A move is illegal unless its block is clear, and is on the place that it is moved from.
illegal(T,covered(X)) :- lifts(T,X), not holds(clear(X),T-1).
illegal(T,elsewhere(X,From)) :- lifts(T,X), from(T,From), not holds(on(X,From),T-1).

%% A move is illegal unless its destination is the table or a clear block, and is neither the block itself nor the place that it is moved from.
illegal(T,covered(To)) :- onto(T,To), block(To), not holds(clear(To),T-1).
illegal(T,itself(X)) :- lifts(T,X), onto(T,X).
illegal(T,in_place(X)) :- lifts(T,X), from(T,Y), onto(T,Y).
