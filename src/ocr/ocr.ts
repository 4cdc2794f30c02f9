import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { imageSize } from 'image-size';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Line, Worker } from 'tesseract.js';
import type { ImageLine } from '../page/page.js';
import { loadOptional } from '../support/optional.js';
import { SourceFailure } from '../support/status.js';

const PACKAGES = ['tesseract.js', '@tesseract.js-data/eng'];
/** PNG, JPEG, GIF, WebP and BMP. */
const READABLE = /^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|BM)/s;
const MOST_PIXELS = 16_000_000;
/** Nothing smaller, in pixels, holds a letter. */
const LEAST_SIDE = 8;
const TIME_LIMIT = 10_000;
const KEPT_IDLE = 5000;
/** Out of 100. Photographs give "lines" that score less. */
const LEAST_CONFIDENCE = 55;
/** Words further apart than this many times their line's height are in different columns. */
const COLUMN_GAP = 1.5;

/** Reads the text in images, offline, in a thread that is started on first use and ended when idle. */
export class Ocr {
  readonly #inTurn = pLimit(1);
  readonly #read = new LRUCache<string, ImageLine[]>({ max: 500 });
  #worker: Promise<Worker> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #interrupt: ((reason: unknown) => void) | undefined;

  /** An image that cannot be decoded has no lines. */
  async read(bytes: Uint8Array, signal: AbortSignal | undefined): Promise<ImageLine[]> {
    const image = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (!mayHoldText(image)) return [];
    const key = createHash('sha256').update(image).digest('base64');
    const lines = this.#read.get(key) ?? (await this.#inTurn(() => this.#recognise(image, signal)));
    this.#read.set(key, lines);
    return lines;
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    this.#interrupt?.(new SourceFailure('TIMEOUT', 'The reader was closed.'));
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.then((started) => started.terminate()).catch(() => {});
  }

  async #recognise(image: Buffer, signal: AbortSignal | undefined): Promise<ImageLine[]> {
    signal?.throwIfAborted();
    clearTimeout(this.#idle);
    let limit: NodeJS.Timeout | undefined;
    try {
      this.#worker ??= startWorker();
      const worker = await this.#worker;
      const lines = await new Promise<Line[]>((resolve, reject) => {
        this.#interrupt = reject;
        const late = `Reading an image ran past the time limit of ${TIME_LIMIT / 1000} s.`;
        limit = setTimeout(() => reject(new SourceFailure('TIMEOUT', late)), TIME_LIMIT);
        worker.recognize(image, {}, { text: false, blocks: true }).then(
          ({ data }) => resolve((data.blocks ?? []).flatMap((block) => block.paragraphs.flatMap(({ lines }) => lines))),
          () => resolve([]),
        );
      });
      this.#idle = setTimeout(() => this.close(), KEPT_IDLE).unref();
      return lines.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE).map(columnsOf);
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      clearTimeout(limit);
    }
  }
}

function startWorker(): Promise<Worker> {
  return loadOptional('"images: true"', PACKAGES, async () => {
    const data = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
    const { createWorker, OEM } = await import('tesseract.js');
    // Without a handler, an image that cannot be decoded throws where nothing can catch it.
    const options = { langPath: join(data, '4.0.0_best_int'), cacheMethod: 'none', errorHandler() {} };
    const worker = await createWorker('eng', OEM.LSTM_ONLY, options);
    await worker.setParameters({ user_defined_dpi: '96', debug_file: '/dev/null' });
    return worker;
  });
}

/** The size is read from the header, since a small file may unpack to a huge picture. */
function mayHoldText(image: Buffer): boolean {
  if (!READABLE.test(image.toString('latin1', 0, 12))) return false;
  try {
    const { width, height } = imageSize(image);
    return Math.min(width, height) >= LEAST_SIDE && width * height <= MOST_PIXELS;
  } catch {
    return false;
  }
}

function columnsOf({ words, bbox }: Line): ImageLine {
  const size = bbox.y1 - bbox.y0;
  const columns: ImageLine['columns'] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const {
    text,
    bbox: { x0, x1 },
  } of words) {
    const last = columns.at(-1);
    if (last && x0 - end <= size * COLUMN_GAP) last.text += ` ${text}`;
    else columns.push({ x: x0, text });
    end = x1;
  }
  return { size, columns };
}
