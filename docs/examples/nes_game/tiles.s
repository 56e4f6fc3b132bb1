; The tiles. A digit is a colour of the palette. A letter's tile has its ASCII number.

.enum Tile
    blank
    full
    empty
    floor
    head
    body
    legs
    stride
    fist
    limb
    guard
    spark
.endenum

; One of the two bits of each of a row's pixels.
.macro tile_row row, index, plane
    .local bits, pixel
    bits .set 0
    .repeat 8, column
        pixel .set .strat(row, 9 * index + column)
        bits .set (bits << 1) | ((pixel <> '.') & (pixel >> plane))
    .endrepeat
    .byte bits
.endmacro

.macro tiles row0, row1, row2, row3, row4, row5, row6, row7
    .repeat (.strlen(row0) + 1) / 9, index
        .repeat 2, plane
            tile_row row0, index, plane
            tile_row row1, index, plane
            tile_row row2, index, plane
            tile_row row3, index, plane
            tile_row row4, index, plane
            tile_row row5, index, plane
            tile_row row6, index, plane
            tile_row row7, index, plane
        .endrepeat
    .endrepeat
.endmacro

.macro letter_row row, at
    .byte $C0 * (.strat(row, at) = '#') | $30 * (.strat(row, at + 1) = '#') | $0C * (.strat(row, at + 2) = '#')
.endmacro

.macro letters names, row0, row1, row2, row3, row4
    .repeat .strlen(names), index
        .res 16 * .strat(names, index) - *
        letter_row row0, 4 * index
        letter_row row1, 4 * index
        letter_row row2, 4 * index
        letter_row row3, 4 * index
        letter_row row4, 4 * index
    .endrepeat
.endmacro

.segment "TILES"
.org 0

tiles \
    "........ ........ ........ 33333333 ..2222.. .222222. .222222. .222222. ...33... ........ ..33.... ...3....", \
    "........ 22222222 33333333 33333333 .222222. 22222222 .22..22. .222222. ..333... .....333 ..33.... 3..3..3.", \
    "........ 22222222 ........ 33333333 2.11111. 22222222 .22..22. 222..222 .111.... 11111333 ..33.... .3...3..", \
    "........ 22222222 ........ ........ ..111.1. 22222222 .22..22. 22....22 111..... 11111333 ..33.... ........", \
    "........ 22222222 ........ 3333.333 ..111111 .222222. .22..22. 22....22 ........ ........ ..33.... 33...33.", \
    "........ 22222222 ........ 3333.333 ..11111. .222222. .22..22. 22....22 ........ ........ ..33.... ........", \
    "........ 22222222 33333333 3333.333 ...111.. .333333. .11..11. 11....11 ........ ........ ..33.... .3.3.3..", \
    "........ ........ ........ ........ ...11... .222222. .111.111 111...11 ........ ........ ..33.... 3..3..3."

letters "0123456789>ACDEINPRSTUWY", \
    "### .#. ### ### #.# ### ### ### ### ### #.. .#. .## ##. ### ### ### ##. ##. .## ### #.# #.# #.#", \
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ##. #.# #.. #.# #.. .#. #.# #.# #.# #.. .#. #.# #.# #.#", \
    "#.# .#. ### .## ### ### ### ..# ### ### ### ### #.. #.# ##. .#. #.# ##. ##. .#. .#. #.# ### .#.", \
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ##. #.# #.. #.# #.. .#. #.# #.. #.# ..# .#. #.# ### .#.", \
    "### ### ### ### ..# ### ### .#. ### ### #.. #.# .## ##. ### ### #.# #.. #.# ##. .#. ### #.# .#."

.reloc
