% Each task defines step/1, and occurs/2 for the move of each step.
block(X) :- init(on(X,_)).
time(0).
time(T) :- step(T).
last(T) :- time(T), not time(T+1).

%% At the start, each block is on the table or on the block that the state puts it on.
holds(on(X,Y),0) :- init(on(X,Y)).

%% A block is clear when no block is on it, whether or not the state says so.
holds(clear(X),T) :- block(X), time(T), not holds(on(_,X),T).

%% A move puts its block on its destination, and every other block stays where it is.
holds(on(X,To),T) :- occurs(T,move(X,_,To)).
holds(on(X,Y),T) :- holds(on(X,Y),T-1), step(T), not occurs(T,move(X,_,_)).

%% A move is illegal unless its block is clear, and is on the place that it is moved from.
illegal(T,covered(X)) :- occurs(T,move(X,_,_)), not holds(clear(X),T-1).
illegal(T,elsewhere(X,From)) :- occurs(T,move(X,From,_)), not holds(on(X,From),T-1).

%% A move is illegal unless its destination is the table or a clear block, and is neither the block itself nor the place that it is moved from.
illegal(T,covered(To)) :- occurs(T,move(_,_,To)), block(To), not holds(clear(To),T-1).
illegal(T,itself(X)) :- occurs(T,move(X,_,X)).
illegal(T,in_place(X)) :- occurs(T,move(X,Y,Y)).
