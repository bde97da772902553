impossible(("a Sudoku is square, not {} by {}",R,C)) :- size(R,C), R != C.
impossible(("boxes of {} by {} don't tile a grid of {} rows",H,W,N)) :- box(H,W), size(N,_), H*W != N.
impossible(("the size of the boxes is not given",)) :- not box(_,_).
impossible(("row {}, column {} holds {}, but the numbers run from 1 to {}",R,C,V,N)) :-
    clue(R,C,V), size(N,_), not 1 <= V <= N.
