// The work of benches/core/replication.rs, done by @colyseus/schema. Its argument is the folder of that module.
//
// It prints one line: the bytes to join and for a round, and then the median nanoseconds to encode a join, to decode
// one, to encode a round and to decode one.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import process from "node:process";

const { schema, t, Encoder, Decoder } = createRequire(import.meta.url)(process.argv[2]);

const [ENTITIES, WIDTH, CHANGES, JOINS, ROUNDS] = [1000, 16, 100, 60, 4000];
const fields = Array.from({ length: WIDTH }, (_, number) => `quantity${number}`);
const Entity = schema(Object.fromEntries(fields.map((field) => [field, t.number()])), "Entity");
const State = schema({ entities: t.map(Entity) }, "State");
const below = (limit) => Math.floor(Math.random() * limit);

/** Adds the nanoseconds of `work` to `times`, and gives its result. */
function timed(times, work) {
  const start = process.hrtime.bigint();
  const result = work();
  times.push(Number(process.hrtime.bigint() - start));
  return result;
}

/** Of the later half, when the compiler has warmed up. */
function median(numbers) {
  const later = numbers.slice(numbers.length / 2).sort((a, b) => a - b);
  return later[later.length >> 1];
}

Encoder.BUFFER_SIZE = 1 << 20;
const server = new State();
const encoder = new Encoder(server);
const entities = Array.from({ length: ENTITIES }, (_, number) => {
  const entity = new Entity();
  fields.forEach((field) => (entity[field] = below(10_000)));
  server.entities.set(`entity${number}`, entity);
  return entity;
});
encoder.discardChanges();

const figures = Array.from({ length: 6 }, () => []);
const [joinBytes, roundBytes, joinEncodes, joinDecodes, roundEncodes, roundDecodes] = figures;
let decoder;
for (let join = 0; join < JOINS; join++) {
  const bytes = timed(joinEncodes, () => encoder.encodeAll());
  decoder = new Decoder(new State());
  timed(joinDecodes, () => decoder.decode(bytes));
  joinBytes.push(bytes.length);
}
for (let round = 0; round < ROUNDS; round++) {
  for (let change = 0; change < CHANGES; change++) {
    entities[below(ENTITIES)][fields[below(WIDTH)]] = below(10_000);
  }
  const bytes = timed(roundEncodes, () => {
    const encoded = encoder.encode();
    encoder.discardChanges();
    return encoded;
  });
  timed(roundDecodes, () => decoder.decode(bytes));
  roundBytes.push(bytes.length);
}
assert.deepEqual(decoder.state.toJSON(), server.toJSON());
process.stdout.write(`${figures.map(median).join(" ")}\n`);
