%% A plan is any sequence of moves of which none is illegal. A goal that can be reached at all is reached in at most two moves for each block.
step(1..2*N) :- N = #count { X : block(X) }.
{ occurs(T,move(X,From,To)) : holds(on(X,From),T-1), block(To); occurs(T,move(X,From,table)) : holds(on(X,From),T-1) } 1 :- step(T).
:- illegal(_,_).
:- occurs(T,_), step(T-1), not occurs(T-1,_).

%% A plan reaches the goal if every statement of the goal is true after its last move.
unmet(on(X,Y)) :- goal(on(X,Y)), last(T), not holds(on(X,Y),T).
unmet(clear(X)) :- goal(clear(X)), last(T), not holds(clear(X),T).
unmet(neg(S)) :- goal(neg(S)), last(T), holds(S,T).

%% The answer is true if some shortest plan that reaches the goal begins with all the given moves. It is false otherwise, and when no plan reaches the goal.
verdict(false) :- unmet(_).
verdict(false) :- action(T,M), not occurs(T,M).
verdict(true) :- not verdict(false).
#minimize { 1@3 : unmet(_); 1@2,T : occurs(T,_); 1@1 : verdict(false) }.
