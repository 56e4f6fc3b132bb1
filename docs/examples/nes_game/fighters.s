; Walking, guarding and attacks. Each step is done for both fighters before the next, so neither side is favoured.

LEFT_WALL  = 40
RIGHT_WALL = 208
CLOSEST    = 14

; By state, from the punch on.
;               punch              sweep             blocked hurt
lengths:  .byte 20,                30,               8,      14
startups: .byte 8,                 12
reaches:  .byte 22,                28
damages:  .byte 12,                16
guards:   .byte State::guard_high, State::guard_low

forwards:  .byte RIGHT, LEFT
backwards: .byte LEFT, RIGHT
strides:   .byte 1, <-1

.macro for_both routine
    ldx #0
    ldy #1
    jsr routine
    ldx #1
    ldy #0
    jsr routine
.endmacro

.proc run_fighters
    for_both act
    jsr measure_gap
    sta scratch
    for_both walk
    for_both strike
    for_both suffer
    rts
.endproc

; Returns in A the distance between the fighters.
.proc measure_gap
    lda position + 1
    sec
    sbc position
    rts
.endproc

.proc enter_state
    sta state, x
    lda #0
    sta age, x
    rts
.endproc

; Carries on with an attack or a stun, or else obeys the pad.
.proc act
    ldy state, x
    cpy #State::punch
    bcc free
    inc age, x
    lda age, x
    cmp lengths - State::punch, y
    bcs free
    rts
free:
    ldy #5
button:
    dey
    bmi none
    lda pad, x
    and buttons, y
    beq button
    lda states, y
    jmp enter_state
none:
    lda #State::stand
    jmp enter_state
; The last that is held counts.
buttons: .byte LEFT | RIGHT, UP,                DOWN,             BUTTON_B,     BUTTON_A
states:  .byte State::walk,  State::guard_high, State::guard_low, State::sweep, State::punch
.endproc

; `scratch` holds the gap from before either has moved.
.proc walk
    lda state, x
    cmp #State::walk
    bne done
    lda pad, x
    and backwards, x
    bne back
    lda scratch
    cmp #CLOSEST + 2
    bcc done
    lda strides, x
    jmp step
back:
    lda position, x
    cmp walls, x
    beq done
    lda strides, y
step:
    clc
    adc position, x
    sta position, x
done:
    rts
walls: .byte LEFT_WALL, RIGHT_WALL
.endproc

; Notes whether the opponent's attack reaches this fighter now.
.proc strike
    lda #0
    sta struck, x
    lda age, y
    sta scratch
    lda state, y
    tay
    cpy #State::punch
    bcc done
    cpy #State::sweep + 1
    bcs done
    lda scratch
    cmp startups - State::punch, y
    bne done
    jsr measure_gap
    cmp reaches - State::punch, y
    beq reached
    bcs done
reached:
    sty struck, x
done:
    rts
.endproc

.proc suffer
    ldy struck, x
    beq done
    lda state, x
    cmp guards - State::punch, y
    beq block
    lda health, x
    sec
    sbc damages - State::punch, y
    beq fall
    bcc fall
    sta health, x
    lda #State::hurt
    jmp enter_state
block:
    lda #State::blocked
    jmp enter_state
fall:
    lda #0
    sta health, x
    lda #State::down
    jmp enter_state
done:
    rts
.endproc
