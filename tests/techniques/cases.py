"""For each rule, positions where it fires and where it must not, in the notation of `tests.notation`."""

# The code, a position, and all the marks of one of its steps.
FIRES = [
    ("WC", "5x5 W22 21-22", "22-23"),
    ("WC", "6x5 W22 B23 21-22", "22-23"),  # a white may run straight into a black
    ("WP", "6x5 W22 W23 13-33", "12-32"),
    ("BE", "5x5 B22 22-23", "23-24 x21-22"),
    ("BE", "5x5 B22 22-24", "x21-22"),
    ("BB", "5x5 B02", "02-22"),  # the wall, at the first edge
    ("BB", "5x5 B21", "21-23 x20-21"),  # the wall, at the second
    ("BB", "5x5 B22 x22-23", "20-22"),
    ("BB", "5x5 B22 x23-24", "20-22 x22-23"),
    ("BB", "5x5 B22 13-23", "20-22 x22-23"),  # a sideways line in the middle cell
    ("BB", "6x5 B22 B23", "20-22 x22-23"),
    ("BB", "6x5 B22 14-34", "20-22 x22-23"),  # a full cell at the tip
    ("BP", "5x5 B22 02-22 x23-24", "20-22 x22-23"),
    ("WB", "5x5 W02", "01-03"),
    ("WB", "5x5 W22 x22-23", "12-32"),
    ("WB", "5x5 W22 13-33", "12-32"),
    ("WT", "5x5 W22 20-23", "x23-24"),
    ("WT", "5x5 W22 20-22", "x23-24"),
    ("WT", "5x5 W02 00-03", "x03-04"),  # on the border it turns at a neighbour along the border
    ("W2", "6x5 W22 W23 20-21", "12-32 13-33"),  # an outer cell runs on
    ("W2", "6x5 W22 W23 x11-31", "12-32 13-33"),  # an outer cell has nowhere to turn to
    ("W2", "6x5 W22 W23 x21-22", "12-32 13-33"),
    ("W2", "6x5 W22 W23 x12-22", "21-24"),  # one of the four side edges is enough
    ("OW", "5x5 00-01", "00-10"),
    ("OW", "5x5 21-22 x12-32", "22-23"),
    ("OW", "5x5 01-02 10-12", "00-01"),
    ("DE", "5x5 x00-01", "x00-10"),
    ("DE", "5x5 02-01-11", "x00-10"),
    ("BW", "7x7 B33 W24 W44", "31-33 x33-34"),
    ("EL", "5x5 W33 11-12-22-21", "x11-21"),
    ("EL", "5x5 11-12-22-21 43-44", "x11-21"),  # a line outside is enough
    ("EL", "6x6 B22 22-42-44-24 00-01", "x22-23"),  # a black's whole arm
    ("W3", "7x5 W22 W23 W24", "12-32 13-33 14-34"),
    ("WN", "7x5 W23 21-22 24-25", "13-33"),
    ("WN", "7x5 W23 24-25 x12-32", "13-33"),
    ("BG", "8x5 B22 W24 W25", "20-22 x22-23"),
    ("BR", "7x5 B22 W24 x24-25", "20-22 x22-23"),
    ("BR", "7x5 B22 W24 25-26", "20-22 x22-23"),
    ("BR", "7x5 B22 B24 24-25", "20-22 x22-23"),
    ("CW", "6x6 W33 23-24 32-42 x21-22-12", "x23-22-32"),
    ("EC", "5x5 W33 01-11-10", "x01-00-10"),
    ("EP", "6x6 W22 21-20-50-54-24-23 00-01", "12-32 x21-23"),
    ("EP", "6x6 W22 21-31-32 x12-22 54-55", "22-23"),
    ("BS", "6x6 B23 x32-33-43", "x33-34"),
    ("BS", "7x7 B23 B43 x32-33", "x33-34"),
    ("SN", "6x6 W32 21-22 23-24 x34-33-43", "x22-23"),
    ("SN", "6x6 21-22 23-24 31-32 x32-42 x34-33-43", "x22-23"),
    ("CL", "6x6 W33 22-02-05-35-34 50-51 x13-23-24", "x22-32"),
    ("CL", "6x6 W33 22-02-05-35-34 31-32 x13-23-24", "x22-32"),  # the way meets another end
    ("CR", "5x5 W33 x01-02 x11-12 x10-20 x11-21", "x00-01-11-10-00"),
    ("CR", "5x5 11-12 x01-02 x10-20", "x00-01-11-10-00"),  # one door is not enough
    ("PP", "5x5 11-12 x01-02 x10-20", "11-21"),
    ("PP", "5x5 11-12 10-20 x01-02", "x11-21"),
    ("IO", "6x4 12-13 x02-03 x22-23", "32-33"),
    ("IO", "6x4 02-03 12-13 x22-23", "x32-33"),
    ("IO", "6x6 12-22 x13-23-24 x21-22 x31-32-42 x33-34", "33-43"),  # no route to the border
    ("OC", "5x5 W11 W22 W33 x00-01", "43-44"),
    ("OC", "6x6 W11 W22 W33 W44 x00-01", "x54-55"),
    ("BN", "6x4 W01 W04 x12-13 x22-23", "02-03 32-33"),
    ("PJ", "6x6 01-02-22 10-20-21 x11-21 54-55", "x21-22"),
    ("CP", "6x6 W11 W31 30-50 32-52 50-51", "21-41"),
    ("CP", "6x6 W14 B33 33-35 45-55 53-55", "13-33 x33-43"),
    ("HS", "7x6 W23 W32 B24 11-13 11-31", "22-24"),
    ("HS", "7x6 W23 B24 B33 11-13 11-31", "33-35 x32-33"),
    ("TE", "7x6 B35 52-42-45-55", "x52-53"),
    ("TE", "6x6 W14 B35 13-33-35", "13-15"),  # a pearl's shape, when it takes more than two moves
    ("CH", "6x6 W13 B20 03-04 12-22-20 x20-30", "12-14"),  # cut off
    ("CH", "7x7 52-53 54-55 62-63 x64-65", "x53-54"),  # an odd number of lines
    ("AP", "7x6 W35 W44 36-46 53-54", "25-45"),
    ("AP", "7x7 W12 W13 00-01 03-04", "x01-11"),
    ("EW", "6x6 W13 01-02 03-04 11-12", "x12-22"),
    ("EW", "7x6 W44 23-33 24-34 52-54 x32-33 x42-43", "33-43"),
    ("CB", "6x6 00-01-11 12-22", "x10-11"),
    ("CB", "6x6 W11 02-12 10-20-21", "10-12"),
    ("CB", "5x4 W21 W24 22-32 23-33", "11-31"),  # the whole rim counts as one post
    ("CC", "6x6 00-01-11 20-21", "10-20"),
    ("CC", "6x6 W21 01-11-10", "x20-30"),  # the colours go through a white pearl
    ("WI", "7x5 W22 W23 W24", "13-33"),
    ("NW", "7x3 B22 02-22", "x11-21"),
]

# The code, a position, and marks of which it makes none.
MUST_NOT = [
    ("WC", "5x5 W22", "21-23 12-32"),
    ("WC", "5x5 W22 20-21", "21-23"),
    ("WC", "5x5 W22 21-23", "20-21 23-24"),
    ("WP", "6x6 W22 W33 23-43", "12-32 21-23"),  # diagonal is not next to
    ("WP", "6x5 W22 W23 23-24", "12-32"),
    ("WP", "6x5 W22 13-33", "12-32"),  # a plain full cell is WB's
    ("BE", "5x5 B22 23-24", "22-23 x21-22"),
    ("BE", "5x5 B22 22-24", "02-42 14-34"),
    ("BB", "5x5 B02", "00-04"),  # on the border only the inward arm is forced
    ("BB", "5x5 B22 23-24", "20-22 x22-23"),  # a line running the same way is no block
    ("BB", "5x5 B22 14-24", "20-22 x22-23"),  # an arm may end on a path's end
    ("BB", "6x5 B22 W23", "20-22 x22-23"),
    ("BB", "7x5 B22 B24", "20-22 x22-23"),
    ("BP", "5x5 B22 x23-24", "20-22"),  # with no arm yet it is BB's
    ("BP", "5x5 B22 02-22", "20-24"),
    ("WB", "6x5 W22 B23", "12-32"),
    ("WB", "5x5 W22 13-23", "12-32"),
    ("WB", "5x5 W22 x23-24", "12-32"),
    ("WT", "5x5 W22 21-23", "x20-21 x23-24"),
    ("WT", "5x5 W22 11-21-23", "x23-24"),  # it has turned already
    ("WT", "5x5 W22 20-23", "13-33"),  # it must turn, but either way
    ("WT", "5x5 W22 20-21", "x23-24"),
    ("W2", "6x5 W22 W23", "21-24 12-32 13-33"),  # adjacent whites are not always threaded
    ("W2", "6x5 W22 W23 x11-21", "21-24 12-32 13-33"),
    ("W2", "7x5 W22 W23 W24", "21-25"),
    ("OW", "5x5 W22", "10-00-01"),  # an untouched cell with two ways may stay empty
    ("OW", "5x5 21-22 x12-22", "23-22-32"),
    ("OW", "5x5 W02 01-02 x02-12", "02-03"),  # on a pearl it is the pearl's rule
    ("DE", "5x5 W22", "x10-00-01"),
    ("DE", "5x5 00-01", "x00-10"),
    ("BW", "7x7 B33 W24", "31-33 x33-34"),
    ("BW", "7x7 B33 W24 W42", "31-35 13-53"),
    ("BW", "7x7 B33 W24 B44", "31-33 x33-34"),
    ("EL", "5x5 11-12-22-21", "x11-21"),
    ("EL", "5x5 W01 10-00-02-12-11", "x10-11"),
    ("EL", "5x5 W01 10-00-02-12-11", "10-11"),  # a legal closure is not forced
    ("EL", "5x5 W33 11-12 21-22", "x11-21 x12-22"),  # the ends of two paths
    ("EL", "6x6 B22 22-42-44-24", "x22-23"),
    ("EL", "6x6 B22 W23 22-42-44-24", "x22-23"),  # the arm itself visits the last pearl
    ("W3", "6x5 W22 W23", "12-32 13-33"),
    ("W3", "8x5 W22 W23 W25", "12-32 13-33"),
    ("W3", "7x5 W22 W23 B24", "12-32 13-33"),
    ("WN", "7x5 W23 21-22", "13-33"),
    ("WN", "7x5 W23 B24 21-22", "13-33"),
    ("WN", "7x5 W23 21-22 x14-24", "13-33"),
    ("BG", "8x5 B22 W24", "20-22 x22-23"),
    ("BG", "8x5 B22 W23 W24", "20-22 x22-23"),  # with no gap the black is the first white's turn
    ("BR", "7x5 B22 W24", "20-22 x22-23"),
    ("BR", "7x5 B22 B24 24-04", "20-22 x22-23"),
    ("CW", "6x6 W33 23-24 x21-22-12", "x23-22-32"),
    ("CW", "6x6 W33 23-24 32-42 x21-22", "x23-22-32"),
    ("EC", "5x5 01-11-10", "x01-00-10"),
    ("EC", "5x5 W33 21-22-12", "x21-11-12"),  # the corridor has other ways out
    ("BS", "6x6 B23 x32-33", "x33-34"),
    ("BS", "6x6 W23 x32-33-43", "x33-34"),  # a line may turn into a white
    ("SN", "6x6 21-22 23-24 x34-33-43", "x22-23"),  # the fourth cell may stay empty
    ("SN", "6x6 W32 21-22 23-24 x34-33", "x22-23"),
    ("CL", "6x6 W33 22-02-05-35-34 x13-23-24", "x22-32"),
    ("CL", "6x6 W33 22-02-05-35-34 50-51 x13-23", "x22-32"),
    ("EP", "6x6 W22 21-20-50-54-24-23", "12-32 x21-23"),
    ("EP", "6x6 21-31-32 x12-22 54-55", "22-23"),  # the cell need not be visited
    ("CR", "5x5 x01-02 x11-12 x10-20 x11-21", "x00-01-11-10-00"),  # the whole loop could be in there
    ("CR", "5x5 W33 x11-12 x11-21", "x00-01-11-10-00"),
    ("PP", "5x5 11-12 x01-02", "11-21 10-20"),
    ("PP", "5x5 11-12 10-20 x01-02", "11-21"),
    ("IO", "6x4 12-13 x02-03", "22-23 32-33"),
    ("IO", "5x5 W11 W22 W33 x00-01", "43-44"),  # the white-corner fact is OC's
    ("OC", "5x5 W11 W33 x00-01", "43-44"),
    ("OC", "5x5 W11 W33 x00-01", "x43-44"),
    ("OC", "5x5 W11 B22 W33", "43-44 00-01"),
    ("BN", "6x4 W01 x12-13 x22-23", "02-03 32-33"),
    ("BN", "6x4 W01 W04 x12-13", "02-03 22-23 32-33"),
    ("PJ", "6x6 01-02-22 10-20-21 x11-21", "x21-22"),
    ("CP", "6x6 W31 30-50 32-52 50-51", "21-41"),  # nothing is left outside
    ("CP", "6x6 W11 W31 30-50 32-42 50-51", "21-41"),  # an end still has a choice
    ("HS", "7x6 W23 W32 11-13 11-31", "22-24"),  # nothing is left outside
    ("HS", "7x6 W23 B24 11-13 11-31", "22-24"),  # no pearl closes the gap
    ("TE", "7x6 52-42-45-55", "x52-53"),  # a legal closure
    ("TE", "7x7 B35 52-42-45-55", "x52-53"),  # there is room to turn away
    ("TE", "9x6 B25 51-41-47-57", "x51-52"),  # more than four moves is a what-if
    ("CH", "7x7 52-53 54-55 62-63 64-65", "x53-54"),  # an even number can pair up
    ("CH", "7x7 52-53 54-55 62-63", "x53-54"),  # the area keeps a way out
    ("AP", "7x6 W35 36-46 53-54", "25-45"),
    ("AP", "7x6 W35 B42 36-46 53-54", "25-45"),  # no white pearl is on the rim
    ("EW", "6x6 W13 01-02 11-12", "x12-22"),  # only one shape agrees
    ("CB", "6x6 00-01-11", "x10-11"),  # no other corner is known to be inside
    ("CB", "7x6 11-12-22 23-33", "x21-22"),  # the bay keeps its mouth
    ("CC", "6x6 00-01-11", "10-20"),
    ("CC", "6x6 01-11-10", "x20-30"),
    ("WI", "6x5 W22 W23", "21-24 12-32 13-33"),
    ("WI", "5x5 W01 10-00-02-12-11", "10-11"),  # no argument from there being one solution
    ("NW", "5x5 W22", "21-23 12-32"),
]

# A look-ahead follows only the forced moves that its own rule set has.
FORCING = ("WC", "BE", "OW", "WB", "BB", "WT", "DE")
