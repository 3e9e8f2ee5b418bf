Prints its input backwards

>,[>,]    Read each byte into a fresh cell; at the end of the input the cell stays zero
<[.<]     Walk back and print them
