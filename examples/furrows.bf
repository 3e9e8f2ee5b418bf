Prints the alphabet as an ox ploughs a field: there and back and there and back

Cells: rounds / steps / letter / newline
++++++++[>>++++++++>+<<<-] >>+ >++ <<<     The letter is A and the newline is 10
++[                                        Two rounds
  >+++++[>>>+++++<<<-]>>>+[<<<+>>>-]<<<    26 steps
  [>.+<-] >>.<<                            Out: print and go up
  +++++[>>>+++++<<<-]>>>+[<<<+>>>-]<<<     26 steps
  [>-.<-] >>.<<                            Back: go down and print
  <-
]
