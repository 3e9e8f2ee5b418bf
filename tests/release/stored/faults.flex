abcdefghijklmnopqr ABCDEFGHIJKLMNOPQR U R
flex "short" "ABCDEFGHIJKLMNOPQR" [Rigth (U
