# One word for each face. The moves are optional, and say which face `run` prints.
faces "HAPPY" "BIRTHDAY" "TO" "YOU" "DEAR" "MARIA" [R, U]
