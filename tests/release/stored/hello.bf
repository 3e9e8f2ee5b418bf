Prints a greeting

Fill four cells with values near the letters: 70 100 110 and 30
++++++++++[>+++++++>++++++++++>+++++++++++>+++<<<<-]

>++.  >+.  >--..  +++.                Hello
>++++++++++++++.  ------------.       comma and space
<+.  <+++.  >-.  +++++.  -----.       photo
>+.                                   exclamation mark
>++++++++++.                          newline
