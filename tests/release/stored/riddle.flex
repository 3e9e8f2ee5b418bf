# Six words are folded into this strip. Each statement turns one of them up.
pfgluaorrurdgoehwn sehiphcrddotetenos RRU

flex "pfgluaorrurdgoehwn"
     "sehiphcrddotetenos"
     [(Up Down)*2, Right, Up]
