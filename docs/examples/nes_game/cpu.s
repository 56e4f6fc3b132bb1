; The CPU plays by writing over its pad. Level 1 walks in and acts at random. Level 2 thinks more often, and guards
; against an attack that it sees coming.

.proc run_cpus
    for_both run_cpu
    rts
.endproc

.proc run_cpu
    lda level, x
    beq done
    dec patience, x
    bpl hold
    jsr think
    sta plan, x
    ldy level, x
    lda delays - 1, y
    sta patience, x
hold:
    lda plan, x
    sta pad, x
done:
    rts
delays: .byte 17, 9
.endproc

; Returns in A the buttons to hold.
.proc think
    lda level, x
    cmp #2
    bcc attack
    lda state, y
    cmp #State::punch
    beq guard_high
    cmp #State::sweep
    beq guard_low
attack:
    jsr measure_gap
    cmp reaches + 1
    bcs approach
    jsr roll
    and #7
    tay
    lda choices, y
    rts
approach:
    lda forwards, x
    rts
guard_high:
    lda #UP
    rts
guard_low:
    lda #DOWN
    rts
choices: .byte BUTTON_A, BUTTON_A, BUTTON_A, BUTTON_B, BUTTON_B, UP, DOWN, 0
.endproc
