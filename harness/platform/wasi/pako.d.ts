/** The part of pako that gzip.js uses. */
declare namespace pako {
    function gzip(bytes: Uint8Array, options: {header: {os: number, extra: number[]}}): Uint8Array;

    class Inflate {
        ended: boolean;
        err: number;
        onData(part: Uint8Array): void;
        push(bytes: Uint8Array): boolean;
    }
}
