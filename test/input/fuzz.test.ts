import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkInput } from '../../src/input/check.ts';
import { InputError, loadInput } from '../../src/input/load.ts';
import { inputSchema } from '../../src/input/schema.ts';
import { outcomeOf, xrWith } from './stages.ts';

const seeded = (numRuns) => ({ seed: 20260105, numRuns });
const soup = (...tokens) => fc.array(fc.constantFrom(...tokens), { maxLength: 12 }).map((parts) => parts.join(''));
const awkwardText = soup('${', '$${', '$', '{', '}', '"', "'", '"""', '\\', 'r', '//', '\n', 'é', '😀', '1', ' ');
const given = { xr: xrWith({ n: 2, s: 'a', l: [1, null], m: { constructor: {} }, z: null }) };

/** To give nothing and say nothing is right only for a null or an empty optional, which the expression must own up to. */
function expectOneOutcome(template) {
  const { value, awaiting, problems } = outcomeOf(template, given);
  const isAbsent = () =>
    outcomeOf(`\${compact([${template.trim().slice(2, -1)}]).all(v, v == {})}`, given).value === true;
  const outcomes = [value !== undefined, awaiting.length > 0, problems.length > 0].filter(Boolean);
  expect(outcomes.length === 0 && /\?|null/.test(template) && isAbsent() ? 1 : outcomes.length, template).toBe(1);
  expect(JSON.parse(JSON.stringify({ value }))).toEqual({ value });
}

it('escaped text comes back as it was', () => {
  const property = fc.property(awkwardText, (text) => outcomeOf(text.split('${').join('$${')).value === text);
  fc.assert(property, seeded(1000));
});

it('any text survives as a string in an expression', () => {
  const property = fc.property(awkwardText, (text) => outcomeOf(`<\${${JSON.stringify(text)}}>`).value === `<${text}>`);
  fc.assert(property, seeded(1000));
});

it('any template gives a value, a wait or a problem', () => {
  fc.assert(fc.property(awkwardText, expectOneOutcome), seeded(1000));
});

it('so does any expression, whatever the types', () => {
  const atoms =
    'xr.spec.n xr.spec.s xr.spec.l xr.spec.m xr.spec.z xr.gap xr.?gap observed 0 -1 0.5 1u "" b"a" int null true duration("1s") timestamp(1)';
  const names =
    'size string int type range compact flatten distinct sort keys values merge join slice replace matches regexReplace toJson fromJson base64Decode urlEncode select condition externalName coalesce has orValue split substring getHours json';
  const pick = (words) => fc.constantFrom(...words.split(' '));
  const { expression } = fc.letrec((tie) => {
    const part = tie('expression');
    const parts = fc.array(part, { minLength: 1, maxLength: 3 });
    return {
      expression: fc.oneof(
        { maxDepth: 2 },
        pick(atoms),
        fc.tuple(part, pick('+ - * / % == < in && ||'), part).map((terms) => `(${terms.join(' ')})`),
        fc.tuple(pick(names), parts).map(([name, args]) => `${name}(${args})`),
        fc.tuple(part, pick('map filter all'), part).map(([range, macro, body]) => `(${range}).${macro}(v, ${body})`),
        fc.tuple(part, part).map(([a, b]) => `(${a})[${b}]`),
        fc.tuple(part, part).map(([a, b]) => `[{${a}: ${b}}]`),
      ),
    };
  });
  fc.assert(
    fc.property(expression, (source) => expectOneOutcome(`\${${source}}`)),
    seeded(4000),
  );
});

it('any Input loads or is refused, and check agrees', () => {
  const input = fc.dictionary(fc.constantFrom(...Object.keys(inputSchema.shape)), fc.jsonValue(), { maxKeys: 2 });
  const property = fc.property(input, (raw) => {
    try {
      loadInput(raw);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(checkInput(raw)).not.toEqual([]);
    }
  });
  fc.assert(property, seeded(500));
});
