value(1..N) :- size(N,N).
row(1..N) :- size(N,N).
column(1..N) :- size(N,N).
cell(R,C) :- row(R), column(C).

%% Each cell holds one number from 1 to N.
1 { fill(R,C,V) : value(V) } 1 :- cell(R,C).

%% A cell with a clue holds that number.
fill(R,C,V) :- clue(R,C,V).

%% Each row holds each number exactly once.
:- row(R), value(V), not 1 { fill(R,C,V) : column(C) } 1.

%% Each column holds each number exactly once.
:- column(C), value(V), not 1 { fill(R,C,V) : row(R) } 1.

%% Each box holds each number exactly once.
in_box(R,C,((R-1)/H,(C-1)/W)) :- cell(R,C), box(H,W).
:- in_box(_,_,B), value(V), not 1 { fill(R,C,V) : in_box(R,C,B) } 1.
