cell((R,C)) :- size(Rows,Columns), R = 1..Rows, C = 1..Columns.
next((R,C),(R,C+1); (R,C+1),(R,C)) :- cell((R,C)), size(_,Columns), C < Columns.
next((R,C),(R+1,C); (R+1,C),(R,C)) :- cell((R,C)), size(Rows,_), R < Rows.
given((R,C),V) :- clue(R,C,V).
open(X) :- cell(X), not given(X,_).

% A region grows from a root A, and only over the cells near(A,X).
% A clue is a root, unless an equal clue stands just before it. It reaches V-1 steps far.
leader(A,V) :- given(A,V), not given(B,V) : next(A,B), B < A.
steps_left(A,V,A,V-1) :- leader(A,V), size(Rows,Columns), V <= Rows*Columns.
steps_left(A,V,Y,K-1) :- steps_left(A,V,X,K), K > 0, next(X,Y), open(Y).
steps_left(A,V,Y,K-1) :- steps_left(A,V,X,K), K > 0, next(X,Y), given(Y,V).
near(A,X) :- steps_left(A,_,X,_).
possible(X,V) :- steps_left(_,V,X,_).

% A region with no clue has its first cell for a root, and at most `cap` cells: by default, any.
#const cap = #sup.
area(A,A) :- open(A).
area((R,C),(S,D)) :- area((R,C),X), next(X,(S,D)), open((S,D)), (R,C) < (S,D), |R-S|+|C-D| < cap.
near(A,X) :- area(A,X).
% The open cells around X have room for N cells or more, in powers of two.
room(A,N) :- open(A), N = 2**(0..13), N <= cap, N { area(A,X) }.
room(Y,N) :- room(X,N), next(X,Y), open(Y).
possible(X,V) :- room(X,N), V = N..2*N-1, V <= cap.

%% Each cell holds one positive number.
1 { fill(R,C,V) : possible((R,C),V) } 1 :- open((R,C)).

%% A cell with a clue holds that number.
fill(R,C,V) :- clue(R,C,V).

%% Neighbours that hold the same number belong to the same region, and a region is connected. It may hold any number of clues, or none.
same((R,C),(S,D)) :- next((R,C),(S,D)), (R,C) < (S,D), fill(R,C,V), fill(S,D,V).
same(Y,X) :- same(X,Y).
region(A,A) :- leader(A,_).
region(A,A) :- open(A), not region(B,A) : near(B,A), B != A.
region(A,Y) :- region(A,X), same(X,Y), near(A,Y), Y != A.

%% Each cell's number is the number of cells in its region, which may be larger than every clue.
% A region that runs out of its root's reach is too large.
:- region(A,X), same(X,Y), not region(A,Y).
:- region(A,A), A = (R,C), #sum { 1,X : region(A,X); -V : fill(R,C,V) } != 0.
