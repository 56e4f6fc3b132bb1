; The title, the rounds and the end of a match.

FULL_HEALTH   = 40
ROUND_SECONDS = 9
ROUNDS_TO_WIN = 2
PAUSE_FRAMES  = 20
LEVELS        = 3 ; a person, and two CPUs

.proc run_screen
    ldx screen
    lda high, x
    pha
    lda low, x
    pha
    rts
    .define SCREENS title - 1, ready - 1, fight - 1, round_over - 1, match_over - 1
low:  .lobytes SCREENS
high: .hibytes SCREENS
.endproc

; Returns in A the buttons that went down on pad 1.
.proc newly_pressed
    lda last_pad
    eor #$FF
    and pad
    rts
.endproc

.proc title
    jsr roll ; so the time spent here seeds the CPU
    jsr newly_pressed
    cmp #START
    beq start_match
    cmp #RIGHT
    beq next_level
    and #UP | DOWN
    beq done
    lda cursor
    eor #1
    sta cursor
done:
    rts
next_level:
    ldx cursor
    inc level, x
    lda level, x
    cmp #LEVELS
    bne done
    lda #0
    sta level, x
    rts
.endproc

.proc start_match
    lda #0
    sta wins
    sta wins + 1
    sta winner
    jmp start_round
.endproc

.proc start_round
    ldx #1
fighter:
    lda corners, x
    sta position, x
    lda #FULL_HEALTH
    sta health, x
    lda #State::stand
    jsr enter_state
    dex
    bpl fighter
    lda #ROUND_SECONDS
    sta seconds
    lda #60
    sta ticks
    lda #Screen::ready
    jmp pause_on
corners: .byte 100, 148
.endproc

; Shows screen A for a moment.
.proc pause_on
    sta screen
    lda #PAUSE_FRAMES
    sta pause
    rts
.endproc

.proc ready
    dec pause
    bne done
    lda #Screen::fight
    sta screen
done:
    rts
.endproc

.proc fight
    jsr run_cpus
    jsr run_fighters
    lda health
    beq end_round
    lda health + 1
    beq end_round
    dec ticks
    bne done
    lda #60
    sta ticks
    dec seconds
    beq end_round
done:
    rts
.endproc

; The round goes to whoever has more health, and to both if they are level.
.proc end_round
    lda health
    cmp health + 1
    bcc second
    inc wins
second:
    lda health + 1
    cmp health
    bcc done
    inc wins + 1
done:
    lda #Screen::round_over
    jmp pause_on
.endproc

.proc round_over
    dec pause
    bne done
    ldx #1
fighter:
    lda wins, x
    cmp #ROUNDS_TO_WIN
    rol winner
    dex
    bpl fighter
    lda winner
    beq start_round
    lda #Screen::match_over
    sta screen
done:
    rts
.endproc

.proc match_over
    jsr newly_pressed
    cmp #START
    bne done
    lda #Screen::title
    sta screen
done:
    rts
.endproc
