// Package dialect finds where a query means one thing to our gojq and another to assisted-service's, v0.12.8.
// It reads the query's syntax, never runs it, and keeps quiet where only an odd value would part the two.
//
// A query's own def hides a builtin of that name and arity. A query that compiles for neither has no differences.
//
// Besides those in docs/dialect.md, these differences are known and not found:
//   - A regex, flag, format, limit, key or slice bound that is computed, where a literal one would be found.
//   - A field newer than assisted-service's Agent type: there `null`, here its value.
//   - Integer arithmetic past 2^53: there loses digits, here exact.
//   - `"1.0" | fromjson | tostring`; text after the JSON: there `"1"`; ignored, here `"1.0"`; error.
//   - `error` on `null`; `reduce` with no initial value: there no value; a stray value, here error; no value.
//   - `sub` or `gsub` whose replacement gives no value: there no value, here its input.
//   - `del` and `delpaths` on `null`: there `{}` or `[]`, here `null`.
//   - `"a" * 0`; `"a" * 0.5`: there `null`; `"a"`, here `""`.
//   - `join(null)`, `isnan` of a string, `getpath` into a string, `implode` of a bad code point, `from_entries` of an object:
//     there error, here works.
//   - `paths(f)` where `f` fails on the input itself: there works, here error.
//   - An index or `as` on a literal inside an index, or an index on a signed one: `-1[0]`: there ignores it, here error.
//   - `?//` patterns that bind different variables, or inside `first`, `any` or `limit`: there keeps old values; tries the next
//     pattern, here resets them; stops.
//
// Results also differ at the edges of some builtins:
//   - NaN, infinite and subnormal numbers in `%`, slices, `fmin`, `fmax`, `modf`, `significand`, `isnormal` and `flatten`; the
//     least integer; fractions in `scalb`, `scalbln` and `nth`, and in a negative slice bound.
//   - Times before 1970 or out of range, and the week, zone and 12-hour directives of `strptime` and `strftime`.
//   - NUL in a comment, `@csv`, `@tsv` or `@sh`; a literal `(?<` in a regex; internal builtins, whose names start with `_`.
//   - Paths that overlap in an update or `delpaths`, and paths through an assignment or a function with a `$` parameter.
package dialect
