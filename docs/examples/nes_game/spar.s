; Spar: a tiny fighting game for the NES. A punches and B sweeps; up guards against a punch, and down against a sweep.
; It is in assembly so that every version of cc65 makes the same ROM, whose hash is in spar.retro.
;
;   ca65 spar.s -o spar.o && ld65 -C spar.cfg spar.o -o spar.nes

.linecont +

BUTTON_A = $80
BUTTON_B = $40
START    = $10
UP       = $08
DOWN     = $04
LEFT     = $02
RIGHT    = $01

.enum Screen
    title
    ready
    fight
    round_over
    match_over
.endenum

.enum State
    stand
    walk
    guard_high
    guard_low
    punch
    sweep
    blocked
    hurt
    down
.endenum

; Of a pair, the first byte is player 1's. Register X holds the player whom a routine is about, and Y the other.
.zeropage
screen:   .res 1
pause:    .res 1 ; frames until the next screen
cursor:   .res 1 ; the title's row
random:   .res 1
level:    .res 2 ; 0 for a person, or the CPU's level
pad:      .res 2 ; the buttons held, by a person or the CPU
last_pad: .res 1 ; pad 1 on the frame before
seconds:  .res 1 ; left in the round
ticks:    .res 1 ; left in the second
winner:   .res 1 ; of the match: 1, 2, or 3 for a draw
wins:     .res 2
position: .res 2 ; player 1 is always on the left
health:   .res 2
state:    .res 2
age:      .res 2 ; frames since an attack or a stun began
struck:   .res 2 ; the opponent's attack that arrives on this frame, or 0
plan:     .res 2 ; the buttons that the CPU means to hold
patience: .res 2 ; frames until it thinks again
scratch:  .res 3

.segment "HEADER"
    .byte "NES", $1A, 1, 1

.segment "VECTORS"
    .word frame, reset, reset

.include "tiles.s"

.code
.include "screens.s"
.include "fighters.s"
.include "cpu.s"
.include "draw.s"

.proc reset
    sei
    ldx #$FF
    txs
    lda #0
    tax
clear:
    sta $00, x
    inx
    bne clear
    inc random
    jsr start_picture
idle:
    jmp idle
.endproc

; The console calls this 60 times a second.
.proc frame
    jsr send_picture
    jsr read_pads
    jsr run_screen
    jsr draw
    rti
.endproc

.proc read_pads
    PADS = $4016
    lda pad
    sta last_pad
    lda #1
    sta PADS
    lda #0
    sta PADS
    ldy #8
button:
    lda PADS
    lsr
    rol pad
    lda PADS + 1
    lsr
    rol pad + 1
    dey
    bne button
    rts
.endproc

; Returns the next random byte in A.
.proc roll
    .repeat 4
        lda random
        asl
        bcc :+
        eor #$1D
    :   sta random
    .endrepeat
    rts
.endproc
