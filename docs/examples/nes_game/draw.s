; The picture is four lines of text and eight sprites. It is made in RAM, and sent at the start of the next frame.

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
SPRITE_COPY = $4014

COLUMNS = 24
FLOOR   = 22 ; a row of tiles

.bss
sprites: .res 256
text:    .res 4 * COLUMNS
.code

.macro seek address
    lda #>(address)
    sta PPU_ADDRESS
    lda #<(address)
    sta PPU_ADDRESS
.endmacro

.macro seek_tile row, column
    seek $2000 + 32 * (row) + column
.endmacro

.macro print line, column, string
    .repeat .strlen(string), i
        lda #.strat(string, i)
        sta text + line * COLUMNS + column + i
    .endrepeat
.endmacro

.macro print_digit line, column, number
    lda number
    ora #'0'
    sta text + line * COLUMNS + column
.endmacro

.proc start_picture
    .repeat 3 ; the picture chip takes two frames to wake
    :   bit PPU_STATUS
        bpl :-
    .endrepeat
    seek $3F00
    ldx #0
colour:
    lda colours, x
    sta PPU_DATA
    inx
    cpx #24
    bne colour
    seek_tile 0, 0
    lda #0
    .repeat 4
        tax
        jsr fill
    .endrepeat
    seek_tile FLOOR, 0
    lda #Tile::floor
    ldx #64
    jsr fill
    jsr draw
    bit PPU_STATUS
    lda #$80 ; call `frame` from now on
    sta PPU_CONTROL
    rts
fill:
    sta PPU_DATA
    dex
    bne fill
    rts
colours:
    .repeat 4
        .byte $0F, $30, $2A, $17 ; black, then text, health and floor
    .endrepeat
    .byte $0F, $37, $21, $30 ; player 1 is blue
    .byte $0F, $37, $16, $30 ; player 2 is red
.endproc

.proc send_picture
    lda #>sprites
    sta SPRITE_COPY
    .repeat 4, line
        seek_tile 5 + 2 * line, 4
        .repeat ::COLUMNS, column
            lda text + line * COLUMNS + column
            sta PPU_DATA
        .endrepeat
    .endrepeat
    lda #$80
    sta PPU_CONTROL
    lda #0
    sta PPU_SCROLL
    sta PPU_SCROLL
    lda #$1E ; show the background and the sprites
    sta PPU_MASK
    rts
.endproc

.proc draw
    ldx #0
    lda #$FF ; below the screen
hide:
    sta sprites, x
    inx
    bne hide
    lda #' '
    ldx #4 * COLUMNS - 1
blank:
    sta text, x
    dex
    bpl blank
    lda screen
    beq draw_title
    jsr draw_scores
    jsr draw_message
    for_both draw_fighter
    rts
.endproc

.proc draw_title
    print 0, 10, "SPAR"
    print 1, 6, "PRESS START"
    .repeat 2, player
        print (2 + player), 8, .sprintf("P%d PAD", player + 1)
        lda level + player
        beq :+
        print (2 + player), 11, "CPU"
        print_digit (2 + player), 15, level + player
    :   lda cursor
        cmp #player
        bne :+
        print (2 + player), 6, ">"
    :
    .endrepeat
    rts
.endproc

.proc draw_scores
    print_digit 0, 12, seconds
    print_digit 1, 0, wins
    print_digit 1, 23, wins + 1
    ldx #0
    ldy #COLUMNS - 1
cell:
    txa
    asl
    asl ; a cell is 4 health
    sta scratch
    cmp health
    jsr cell_tile
    sta text, x
    lda scratch
    cmp health + 1
    jsr cell_tile
    sta text, y
    dey
    inx
    cpx #FULL_HEALTH / 4
    bne cell
    rts
cell_tile:
    lda #Tile::full
    adc #0 ; the empty one is next
    rts
.endproc

.proc draw_message
    lda screen
    cmp #Screen::ready
    bne result
    print 3, 10, "READY"
result:
    lda winner
    beq done
    cmp #3
    beq level_match
    print 3, 9, "P  WINS"
    print_digit 3, 10, winner
done:
    rts
level_match:
    print 3, 10, "DRAW"
    rts
.endproc

; A pose is four parts, each a tile with its distance forward and its height.
.macro pose tile1, x1, y1, tile2, x2, y2, tile3, x3, y3, tile4, x4, y4
    .byte Tile::tile1, <x1, y1, Tile::tile2, <x2, y2, Tile::tile3, <x3, y3, Tile::tile4, <x4, y4
.endmacro

POSE_BYTES = 12
EXTENDED   = State::down + 1

poses: ; by state
    pose head,  0, 24, body,  0, 16, legs,   0, 8, fist,   6, 16
    pose head,  1, 24, body,  0, 16, stride, 0, 8, fist,   6, 16
    pose head, -1, 24, body,  0, 16, legs,   0, 8, guard,  6, 22
    pose head,  0, 19, body,  0, 12, stride, 0, 8, guard,  7, 8
    pose head, -1, 24, body,  0, 16, stride, 0, 8, fist,  -8, 18
    pose head,  0, 19, body,  0, 12, stride, 0, 8, limb,  -8, 8
    pose head, -3, 22, body, -1, 15, stride, 0, 8, guard,  5, 16
    pose head, -5, 23, body, -2, 16, legs,   0, 8, spark,  4, 24
    pose head, -16, 8, body, -8, 8,  limb,   0, 6, spark, -14, 18
; the punch and the sweep, once their startup is over
    pose head,  4, 24, body,  3, 16, stride, 0, 8, limb,  11, 19
    pose head,  2, 17, body,  3, 10, limb,  10, 6, limb,  18, 6

; Returns in Y where the fighter's pose starts.
.proc find_pose
    ldy state, x
    cpy #State::punch
    bcc found
    cpy #State::sweep + 1
    bcs found
    lda age, x
    cmp startups - State::punch, y
    bcc found
    tya
    adc #EXTENDED - State::punch - 1 ; the carry is set
    tay
found:
    lda starts, y
    tay
    rts
starts:
    .repeat ::EXTENDED + 2, i
        .byte i * POSE_BYTES
    .endrepeat
.endproc

.proc draw_fighter
    left = scratch
    mirror = scratch + 1
    attributes = scratch + 2
    jsr find_pose
    lda position, x
    sta left
    lda mirrors, x
    sta mirror
    lda looks, x
    sta attributes
    lda first_sprites, x
    tax
part:
    lda #8 * FLOOR - 1
    sec
    sbc poses + 2, y
    sta sprites, x
    lda poses, y
    sta sprites + 1, x
    lda attributes
    sta sprites + 2, x
    lda mirror
    asl ; player 2's distances are negated: flip the bits, and carry one in
    lda poses + 1, y
    eor mirror
    adc left
    sta sprites + 3, x
    .repeat 3
        iny
    .endrepeat
    .repeat 4
        inx
    .endrepeat
    txa
    and #15
    bne part
    rts
mirrors:       .byte 0, $FF
looks:         .byte 0, $41 ; player 2 is flipped, and has the second palette
first_sprites: .byte 0, 16
.endproc
