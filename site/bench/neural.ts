// In-browser neural search: all-MiniLM-L6-v2 and a cross-encoder, through transformers.js.

export const ENCODER = "Xenova/all-MiniLM-L6-v2";
export const RERANKER = "Xenova/ms-marco-MiniLM-L-6-v2";
export const DIMENSIONS = 384;

type Tokenizer = (texts: string[], options: object) => object;
type Model = (inputs: object) => Promise<{ logits: { data: Float32Array } }>;

/** The part of transformers.js that is used. */
export interface Transformers {
  env: { cacheDir: string };
  AutoTokenizer: { from_pretrained(name: string): Promise<Tokenizer> };
  AutoModelForSequenceClassification: { from_pretrained(name: string, options: object): Promise<Model> };
  pipeline(
    task: "feature-extraction",
    name: string,
    options: object,
  ): Promise<(texts: string[], options: object) => Promise<{ data: Float32Array }>>;
}

/** Refers to nothing outside itself, because its source also runs in the browser. */
export function neuralTools(transformers: Transformers, encoderName: string, rerankerName: string) {
  const options = { dtype: "q8", session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  let encoder: ReturnType<Transformers["pipeline"]> | undefined;
  let reranker: Promise<[Tokenizer, Model]> | undefined;

  const best = (scores: ArrayLike<number>, count: number) => {
    const top: number[] = [];
    for (let id = 0; id < scores.length; id++) {
      if (top.length === count && scores[id] <= scores[top[count - 1]]) continue;
      top.splice(top.findLastIndex((other) => scores[other] >= scores[id]) + 1, 0, id);
      top.length = Math.min(top.length, count);
    }
    return top;
  };

  const embed = async (texts: string[]) => {
    encoder ??= transformers.pipeline("feature-extraction", encoderName, options);
    return (await (await encoder)(texts, { pooling: "mean", normalize: true })).data;
  };

  /** The 100 sentences whose vectors are nearest to the question's. */
  const nearest = async (question: string, vectors: Int8Array) => {
    const asked = await embed([question]);
    const scores = new Float32Array(vectors.length / asked.length);
    for (let id = 0, offset = 0; id < scores.length; id++) {
      let score = 0;
      for (let i = 0; i < asked.length; i++) score += asked[i] * vectors[offset++];
      scores[id] = score;
    }
    return best(scores, 100);
  };

  /** Reciprocal rank fusion. */
  const fuse = (...rankings: number[][]) => {
    const scores = new Map<number, number>();
    for (const ranking of rankings) {
      for (const [rank, id] of ranking.entries()) scores.set(id, (scores.get(id) ?? 0) + 1 / (60 + rank));
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
  };

  /** Reorders the first 30 of a ranking with the cross-encoder. */
  const rerank = async (question: string, ranking: number[], passages: string[]) => {
    reranker ??= Promise.all([
      transformers.AutoTokenizer.from_pretrained(rerankerName),
      transformers.AutoModelForSequenceClassification.from_pretrained(rerankerName, options),
    ]);
    const [tokenize, model] = await reranker;
    const candidates = ranking.slice(0, 30);
    const scores = [];
    // One pair at a time is the faster way on one thread, as it needs no padding.
    for (const id of candidates) {
      const { logits } = await model(tokenize([question], { text_pair: [passages[id]], truncation: true }));
      scores.push(logits.data[0]);
    }
    return best(scores, scores.length).map((position) => candidates[position]);
  };

  /** BM25 over the passages, as a function from a question to its 100 best. */
  const bm25 = (passages: string[], terms: (text: string) => string[]) => {
    const documents = passages.map(terms);
    const meanLength = documents.reduce((total, words) => total + words.length, 0) / documents.length;
    const postings = new Map<string, Map<number, number>>();
    for (const [id, words] of documents.entries()) {
      for (const word of words) {
        const counts = postings.get(word) ?? new Map<number, number>();
        postings.set(word, counts.set(id, (counts.get(id) ?? 0) + 1));
      }
    }
    return (question: string) => {
      const scores = new Float32Array(documents.length);
      for (const word of new Set(terms(question))) {
        const counts = postings.get(word) ?? new Map<number, number>();
        const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
        for (const [id, count] of counts) {
          scores[id] += (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * documents[id].length) / meanLength));
        }
      }
      return best(scores, 100).filter((id) => scores[id] > 0);
    };
  };

  /** The searches to compare, each from a question to sentence numbers. */
  const searches = (passages: string[], vectors: Int8Array, terms: (text: string) => string[]) => {
    const lexical = bm25(passages, terms);
    const fused = async (question: string) => fuse(await nearest(question, vectors), lexical(question));
    return {
      "BM25 with context": async (question: string) => lexical(question),
      MiniLM: (question: string) => nearest(question, vectors),
      "MiniLM + BM25": fused,
      "MiniLM + BM25 + reranker": async (question: string) => rerank(question, await fused(question), passages),
    };
  };

  return { embed, searches };
}
