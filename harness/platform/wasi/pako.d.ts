/** The part of pako that pages use. */
declare namespace pako {
    function gzip(bytes: Uint8Array, options: {header: {os: number, extra: number[]}}): Uint8Array;
    function ungzip(bytes: Uint8Array): Uint8Array<ArrayBuffer>;

    class Inflate {
        ended: boolean;
        err: number;
        onData(part: Uint8Array): void;
        push(bytes: Uint8Array): boolean;
    }
}
