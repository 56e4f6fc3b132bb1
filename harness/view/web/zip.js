// Packs files into a .zip. Recordings are compressed already, so they are stored as they are.
'use strict';
/* exported zipFiles */

const CRC_TABLE = Uint32Array.from({length: 256}, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
    return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
    return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0) >>> 0;
}

/** @param {number} value */
const twoBytes = (value) => [value & 0xff, (value >>> 8) & 0xff];
/** @param {number} value */
const fourBytes = (value) => [...twoBytes(value), ...twoBytes(value >>> 16)];

/**
 * The fields that a file's own header shares with its entry in the directory.
 * @param {Uint8Array} name
 * @param {Uint8Array} bytes
 * @param {Date} date
 */
function zipFields(name, bytes, date) {
    const version = 20, namesAreUtf8 = 0x800, stored = 0, extraSize = 0;
    const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
    const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
    return [
        ...[version, namesAreUtf8, stored, time, day].flatMap(twoBytes),
        ...[crc32(bytes), bytes.length, bytes.length].flatMap(fourBytes),
        ...[name.length, extraSize].flatMap(twoBytes),
    ];
}

/**
 * @param {Map<string, Uint8Array>} files
 * @returns {Blob}
 */
function zipFiles(files) {
    const FILE = 0x04034b50, ENTRY = 0x02014b50, END = 0x06054b50;
    const parts = [], directory = [];
    let offset = 0;
    for (const [path, bytes] of files) {
        const name = new TextEncoder().encode(path);
        const fields = zipFields(name, bytes, new Date());
        const header = Uint8Array.from([...fourBytes(FILE), ...fields, ...name]);
        const commentDiskAndAttributes = new Array(10).fill(0);
        parts.push(header, Uint8Array.from(bytes));
        directory.push(...fourBytes(ENTRY), ...twoBytes(20), ...fields, ...commentDiskAndAttributes);
        directory.push(...fourBytes(offset), ...name);
        offset += header.length + bytes.length;
    }

    const disksAndCounts = [0, 0, files.size, files.size].flatMap(twoBytes);
    const end = [...fourBytes(END), ...disksAndCounts, ...fourBytes(directory.length), ...fourBytes(offset), 0, 0];
    return new Blob([...parts, Uint8Array.from([...directory, ...end])], {type: 'application/zip'});
}
