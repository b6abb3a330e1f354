# Each of these has one difference: words of its message, the text that it points at, and a spelling that has none.
different:
  a binding after and:
    {query: '.cpu.count >= 64 and .memory.physicalBytes as $m | $m < 1e12', says: 'as `A and (B as $x | C)`', at: as $m,
     portable: '.cpu.count >= 64 and (.memory.physicalBytes as $m | $m < 1e12)'}
  a binding after arithmetic:
    {query: '.memory.physicalBytes / 1e9 as $gb | $gb > 64', says: '`(A / B) as $x | C`', at: as $gb,
     portable: '(.memory.physicalBytes / 1e9) as $gb | $gb > 64'}
  a binding after a default:
    {query: '.gpus // [] as $g | $g == []', says: A // B, at: as $g, portable: '(.gpus // []) as $g | $g == []'}
  a binding after try:
    {query: 'try .cpu.count catch 0 as $n | $n > 4', says: part of the `try`, at: as $n, portable: '(try .cpu.count catch 0) as $n | $n > 4'}
  a binding after if:
    {query: 'if .gpus then 1 else 0 end as $n | $n > 0', says: cannot parse `as`, at: as $n, portable: '(if .gpus then 1 else 0 end) as $n | $n > 0'}
  a binding after reduce:
    {query: 'reduce .disks[] as $d (0; . + 1) as $n | $n > 1', says: cannot parse `as`, at: as $n,
     portable: '(reduce .disks[] as $d (0; . + 1)) as $n | $n > 1'}
  an index after if:
    {query: 'true and if .gpus then .cpu else {} end.count', says: an index, at: if, portable: 'true and (if .gpus then .cpu else {} end).count'}
  a sign before if:
    {query: '0 > -if .gpus then 1 else 0 end', says: a sign, at: -if, portable: '0 > -(if .gpus then 1 else 0 end)'}
  an optional if inside try:
    {query: 'try if .gpus then true end? catch false', says: inside `try`, at: try, portable: 'try (if .gpus then true end?) catch false'}
  an operator in an object:
    {query: '{big: .cpu | .count > 4} | .big', says: "an object's value", at: ': .cpu', portable: '{big: (.cpu | .count > 4)} | .big'}
  an if in an object:
    {query: '{a: if .gpus then true end} | .a', says: "an object's value", at: ': if', portable: '{a: (if .gpus then true end)} | .a'}
  an operator in a loop's source:
    {query: 'reduce .gpus[]? // 0 as $g (false; true)', says: this source, at: reduce, portable: 'reduce (.gpus[]? // 0) as $g (false; true)'}
  alternative patterns in a loop:
    {query: '[foreach .disks[] as [$x] ?// $x (0; 1)] != []', says: in foreach, at: foreach,
     portable: '[foreach (.disks[] as [$x] ?// $x | $x) as $x (0; 1)] != []'}
  a default joined to a question mark:
    {query: '"\(.gpus[0]?//1)" == "1"', says: with a space, at: '?//', portable: '"\(.gpus[0]? // 1)" == "1"'}
  patterns parted with a space:
    {query: '.cpu as [$x] ? // $x | $x != null', says: between patterns, at: '? //', portable: '.cpu as [$x] ?// $x | $x != null'}
  a continued comment:
    {query: "true # or \\\nand false", says: a comment, at: "\\\n", portable: "true # or\nand false"}
  a continued comment that hides the rest:
    {query: "true and # \\\nfalse", says: a comment, at: "\\\n", portable: "true and #\nfalse"}
  a def after an operator:
    {query: 'true and def f: .gpus; f', says: takes `def`, at: def, portable: 'true and (def f: .gpus; f)'}
  a label after an operator:
    {query: '.gpus // label $l | true, break $l', says: takes `label`, at: label, portable: '.gpus // (label $l | true, break $l)'}
  a binding between try and catch:
    {query: 'try .cpu.count as $n | $n > 4 catch false', says: and we do not, at: catch, portable: 'try (.cpu.count as $n | $n > 4) catch false'}
  no expression:
    {query: 'def f: true;', says: no expression, at: def, portable: 'def f: true; false'}
  a variable bound again after a def read it:
    {query: '1 as $v | def f: $v; 2 as $v | f == 1', says: overwrites, at: $v | f, portable: '1 as $v | def f: $v; 2 as $w | f == 1'}
  a variable bound again in a loop:
    {query: '[0 as $n | .disks[] | ($n + 1) as $n | $n] | max > 1', says: overwrites, at: '$n | $n]',
     portable: '[0 as $n | .disks[] | ($n + 1) as $m | $m] | max > 1'}
  a break inside try:
    {query: 'label $l | .disks[] | try (true, break $l)', says: catch a `break`, at: break, portable: 'label $l | .disks[] | (try true), break $l'}
  a repeated key:
    {query: '{a: .gpus, "a": .cpu} | .a == null', says: repeated key, at: 'a": .cpu', portable: '{a: .cpu} | .a == null'}
  several initial values:
    {query: '[reduce .disks[] as $d (0, 1; . + 1)] | length == 2', says: initial values, at: reduce,
     portable: '[(0, 1) as $first | reduce .disks[] as $d ($first; . + 1)] | length == 2'}
  half of a list:
    {query: '.disks[:(.disks | length) / 2] == []', says: end of a slice, at: ':(', portable: '.disks[:((.disks | length) / 2 | floor)] == []'}

  abs: {query: '.cpu.count - 32 | abs < 4', says: no abs/0, at: abs, portable: '.cpu.count - 32 | fabs < 4'}
  add with an argument: {query: 'add(.disks[].sizeBytes) > 1', says: no add/1, at: add, portable: '[.disks[].sizeBytes] | add > 1'}
  trim: {query: '"trim" == (.hostname | trim)', says: no trim/0, at: trim), portable: '"trim" == (.hostname | gsub("^\\s+|\\s+$"; ""))'}
  ltrim: {query: '.hostname | ltrim', says: no ltrim/0, at: ltrim, portable: '.hostname | sub("^\\s+"; "")'}
  rtrim: {query: '.hostname | rtrim', says: no rtrim/0, at: rtrim, portable: '.hostname | sub("\\s+$"; "")'}
  trimstr: {query: '.hostname | trimstr("r")', says: no trimstr/1, at: trimstr, portable: '.hostname | strings | ltrimstr("r") | rtrimstr("r")'}
  pick: {query: 'pick(.cpu.count) != {}', says: no pick/1, at: pick, portable: '{cpu: {count: .cpu.count}} != {}'}
  skip: {query: 'isempty(skip(1; .disks[]))', says: no skip/2, at: skip, portable: 'isempty([.disks[]][1:][])'}
  toboolean: {query: '"true" | toboolean', says: no toboolean/0, at: toboolean, portable: '"true" | tostring == "true"'}
  a builtin outside the def that hides it: {query: '(def abs: .; 1) | abs', says: no abs/0, at: abs, portable: 'def abs: .; 1 | abs'}
  a def of another arity: {query: 'def abs(f): f; 1 | abs == 1', says: no abs/0, at: abs ==, portable: 'def abs(f): f; abs(1) == 1'}
  leaf_paths: {query: '[leaf_paths] != []', says: has leaf_paths/0, at: leaf_paths, portable: '[paths(scalars)] != []'}
  pow10: {query: '.cpu.count > (1 | pow10)', says: has pow10/0, at: pow10, portable: '.cpu.count > (1 | exp10)'}
  uri: {query: '.cpu.modelName | @uri', says: a space as +, at: '@uri', portable: '.cpu.modelName // "" | gsub(" "; "%20")'}
  urid: {query: '.hostname | format("urid")', says: no @urid, at: format, portable: '.hostname | gsub("%20"; " ")'}
  builtins: {query: 'builtins | length', says: other builtins, at: builtins, portable: 'true'}
  rint: {query: '.memory.physicalBytes / pow(2; 30) | rint', says: a half, at: rint, portable: '.memory.physicalBytes / pow(2; 30) | round'}
  the last of nothing:
    {query: 'last(.disks[] | select(.bootable)).name == "sda"', says: '[f] | last', at: last,
     portable: '([.disks[] | select(.bootable)] | last).name == "sda"'}
  trimming a missing field:
    {query: 'any(.disks[]; .model | ltrimstr("Flash ") | IN("960"))', says: a missing field, at: ltrimstr,
     portable: 'any(.disks[]; .model // "" | ltrimstr("Flash ") | IN("960"))'}
  splitting a missing field:
    {query: '.cpu.modelName // "" | split(" ")[0] | test("AMD")', says: 'into [""]', at: split,
     portable: '.cpu.modelName // "" | (split(" ")[0] // "") | test("AMD")'}
  a negative limit: {query: '[limit(-1; .disks[])] != []', says: negative limit, at: limit, portable: '[.disks[]] != []'}
  a null error: {query: 'true, error(null)', says: as empty, at: error, portable: 'true, empty'}
  flags in a list: {query: '.hostname | test(["R", "i"])', says: '(regex; flags)', at: test, portable: '.hostname | test("R"; "i")'}
  several replacements: {query: '["aa" | gsub("a"; "b", "c")]', says: one value, at: gsub, portable: '["aa" | gsub("a"; first("b", "c"))]'}
  a scan that matches nothing: {query: '[.hostname | scan("[0-9]*")]', says: empty matches, at: scan, portable: '[.hostname | scan("[0-9]+")]'}
  a split that matches nothing: {query: '.hostname | split("(?i)-?"; null)', says: empty matches, at: split, portable: '.hostname | split("(?i)-"; null)'}
  a gsub that matches nothing: {query: '.hostname | gsub("\\d*"; "N")', says: empty matches, at: gsub, portable: '.hostname | gsub("\\d+"; "N")'}
  a global match of nothing: {query: '[.hostname | match("a|"; "g")]', says: empty matches, at: match, portable: '[.hostname | match("a|"; "i")]'}
  a short time: {query: '[2026, 0, 1, 0, 0, 0] | mktime', says: eight numbers, at: mktime, portable: '[2026, 0, 1, 0, 0, 0, 0, 0] | mktime'}

# These have none: they mean the same to both, or compile for neither.
same:
  a binding after a comma or a pipe: '[1, .cpu | 2 as $x | -1 as $y | $x + $y] != []'
  a binding after a bare try: 'try .cpu.count as $n | $n > 4'
  an if as an operand: '1 + if .gpus then 1 else 0 end? > 1'
  terms in an object: '{a: -1, b: .cpu | .count, c: [1 + 2], "d\(1)": 1, "d\(2)": 2} | .b > 4'
  a parameter named like a builtin: 'def f(trim; $abs): trim + abs + $abs; f(1; 2) == 5'
  a def named like a removed builtin: 'def pow10: pow(10; .); 2 | pow10 == 100'
  a field, key and variable named like builtins: '{abs: 1} as {abs: $trim} | {$trim}.trim == 1'
  a variable refined: '.cpu.count as $n | ($n * 2) as $n | $n > 4'
  a variable hidden in parentheses: '1 as $v | def f: $v; (2 as $v | f == 1)'
  a break beside try: 'try (label $l | true, break $l)'
  syntax in strings and comments: "\"a?//b \\\" \\(1) ?// trim\" != \"\" # .a?//1 | abs"
  a continued comment before another: "# a \\\n# b\ntrue"
  a comment that ends in two backslashes: "true # \\\\\nand false"
  the last of a list that has elements: 'last(.disks[]).name == "sda"'
  the last with a default: '(last(.disks[] | select(.bootable)).name // "") == "sda"'
  trimming a field that hosts have: '.hostname | ltrimstr("rack") == "1"'
  trimming behind a guard: 'any(.disks[]; .model != null and (.model | ltrimstr("Flash ") == "960"))'
  trimming before a stage that needs a string: '.disks[0].model | ltrimstr("Flash ") | startswith("9")'
  splitting for a comparison: '.cpu.modelName // "" | split(" ")[0] == "AMD"'
  erasing what may be empty: '.hostname | gsub("\\d*"; "") == "vm"'
  a regex held to the start: '.hostname | gsub("^r*"; "x") == "x"'
  the second half of a list: '.disks | .[length / 2:] != []'
  an unknown function beside a new one: 'trim | nosuch'
  an unknown variable beside a removed function: 'pow10 | $nosuch'
  a new function beside a removed one: 'abs | pow10'
  new syntax beside a removed function: '{a: 1 + 1} | leaf_paths'
  old syntax beside a new function: 'true and def f: abs; f'
  a def after a sign: '-def f: 1; f'
  a pipe between try and catch: 'try .cpu | .count catch 0'
  a backslash outside a comment: "true \\\nand false"
  debug: 'debug("x")'
  no jq: '.cpu.count >'
