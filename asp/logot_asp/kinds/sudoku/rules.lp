cell(R,C) :- size(N,N), R = 1..N, C = 1..N.
value(1..N) :- size(N,N).

%% Each cell holds one number from 1 to N.
1 { fill(R,C,V) : value(V) } 1 :- cell(R,C).

%% A cell with a clue holds that number.
:- clue(R,C,V), not fill(R,C,V).

%% No row holds a number twice.
:- cell(R,1), value(V), 2 { fill(R,C,V) }.

%% No column holds a number twice.
:- cell(1,C), value(V), 2 { fill(R,C,V) }.

%% No box holds a number twice.
in_box(R,C,((R-1)/H,(C-1)/W)) :- cell(R,C), box(H,W).
:- in_box(_,_,B), value(V), 2 { fill(R,C,V) : in_box(R,C,B) }.
