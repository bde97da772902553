%% A plan is any sequence of moves of which none is illegal. A goal that can be reached at all is reached in at most two moves for each block.
#const horizon = #sup.
step(T) :- N = #count { X : block(X) }, T = 1..2*N, T <= horizon.
{ lifts(T,X) : block(X) } 1 :- step(T).
moving(T) :- lifts(T,_).
from(T,From) :- lifts(T,X), holds(on(X,From),T-1).
1 { onto(T,To) : block(To); onto(T,table) } 1 :- moving(T).
:- illegal(_,_).

%% A plan reaches the goal if every statement of the goal is true after its last move.
unmet(on(X,Y)) :- goal(on(X,Y)), last(T), not holds(on(X,Y),T).
unmet(clear(X)) :- goal(clear(X)), last(T), not holds(clear(X),T).
unmet(neg(S)) :- goal(neg(S)), last(T), holds(S,T).

%% The answer is true if some shortest plan that reaches the goal begins with all the given moves. It is false otherwise, and when no plan reaches the goal.
made(T,move(X,From,To)) :- action(T,move(X,From,To)), lifts(T,X), from(T,From), onto(T,To).
verdict(false) :- unmet(_).
verdict(false) :- action(T,M), not made(T,M).
verdict(true) :- not verdict(false).
#minimize { 1@3 : unmet(_); 1@2,T : moving(T); 1@1 : verdict(false) }.
