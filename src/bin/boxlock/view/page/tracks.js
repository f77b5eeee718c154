// Reads the bytes that track.rs writes.

const NO_WORDS = new Uint32Array(0);

/** The ticks at which one value changed, and its words from each on. */
class Track {
  ticks = [];
  starts = [0];

  constructor(reader) {
    const words = [];
    let [tick, last, lastCount] = [0, 0, 0];
    for (let changes = reader.varint(); changes > 0; changes--) {
      this.ticks.push((tick += reader.varint()));
      const [count, start] = [reader.varint(), words.length];
      const codes = reader.take(Math.ceil(count / 4));
      for (let index = 0; index < count; index++) {
        const code = (codes[index >> 2] >> ((index & 3) * 2)) & 3;
        words.push(reader.word(code && code + 1) ^ (index < lastCount ? words[last + index] : 0));
      }
      this.starts.push(words.length);
      [last, lastCount] = [start, count];
    }
    this.words = Uint32Array.from(words);
  }

  at(tick) {
    const index = floorIndex(this.ticks, tick);
    return index < 0 ? NO_WORDS : this.words.subarray(this.starts[index], this.starts[index + 1]);
  }
}

class ByteReader {
  offset = 0;

  constructor(base64) {
    const text = atob(base64);
    this.bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  }

  take(count) {
    return this.bytes.subarray(this.offset, (this.offset += count));
  }

  word(length) {
    let word = 0;
    for (let index = 0; index < length; index++) word |= this.bytes[this.offset++] << (8 * index);
    return word >>> 0;
  }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
}

/** Ids are BigInts, which keep all 64 bits. */
const idOf = (low, high) => (BigInt(high) << 32n) | BigInt(low);

/** Reads a value's words in the order that words.rs wrote them. */
class WordReader {
  offset = 0;

  constructor(words) {
    this.words = words;
  }

  get isDone() {
    return this.offset >= this.words.length;
  }

  word() {
    return this.words[this.offset++];
  }

  id() {
    return idOf(this.word(), this.word());
  }

  floats(count) {
    const start = this.words.byteOffset + 4 * this.offset;
    this.offset += count;
    return new Float32Array(this.words.buffer, start, count);
  }
}

/** The tracks of one kind of thing, by id. */
class Layer {
  tracks = new Map();

  constructor(base64) {
    const reader = new ByteReader(base64);
    while (reader.offset < reader.bytes.length) {
      this.tracks.set(idOf(reader.word(4), reader.word(4)), new Track(reader));
    }
  }

  /** What `read` makes of each thing that exists at a tick. */
  at(tick, read) {
    const things = [];
    for (const [id, track] of this.tracks) {
      const words = track.at(tick);
      if (words.length > 0) things.push(read(new WordReader(words), id));
    }
    return things;
  }
}
