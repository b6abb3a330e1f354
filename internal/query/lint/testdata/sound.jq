# Sound queries, one a line. None may get a finding on the fleet of lint_test.go, in which one Agent
# lacks .cpu.clockMegahertz, .memory.usableBytes and .gpus, and has a disk without sizeBytes.

# Everyday rules
true
false
null
.cpu.count == 2 and .memory.physicalBytes >= 4294967296 and .memory.physicalBytes < 8589934592
[.disks[] | select(.sizeBytes > 1073741824000)] | length > 5
.cpu.architecture == "x86_64"
.cpu.architecture | IN("aarch64", "arm64")
.cpu.count < 8
.cpu["count"] > 4 and ."memory"."physicalBytes" > 0
.["cpu"].count > 4
.cpu | .count > 4 and (.flags | contains(["vmx"]))
.cpu.flags | any(. == "vmx" or . == "svm")
.cpu.flags | index("avx512f") != null
.cpu.flags | index("fpu") == 0
.hostname | test("^rack[0-9]+")
.hostname | ascii_downcase | startswith("edge")
.hostname | split(".")[0] | endswith("1")
.hostname[0:4] == "rack"
(.hostname | capture("rack(?<rack>[0-9]+)").rack | tonumber) < 4
.hostname | match("[0-9]+").string == "1"
.hostname | sub("(?<first>.)"; "\(.first)x") == "y"
"\(.cpu.count)" == "8"
(.cpu.count | tostring) == "8"
.systemVendor.virtual
.systemVendor.virtual == true
.systemVendor.virtual != true
.systemVendor.virtual | not
.memory.physicalBytes / 1073741824 | round >= 64
.memory.physicalBytes >= 64 * pow(2; 30)
.memory.physicalBytes % 2 == 0
.cpu.count - 2 == 0
any(.gpus[]?; .vendorID == "10de")
.gpus | length == 0
(.gpus // []) | map(select(.vendor | test("NVIDIA"))) | length > 0
all(.disks[]?; .driveType == "SSD")
.disks | all(.installationEligibility.eligible)
.disks | map(.sizeBytes) | add > 1e12
.disks | max_by(.sizeBytes) | .sizeBytes < 1e12
.disks | sort_by(.sizeBytes) | last | .sizeBytes < 1e12
.disks | group_by(.driveType) | any(.[0].driveType == "SSD" and length > 1)
.disks | unique_by(.model) | length == 1
.disks[0].sizeBytes < 1e12
.disks[1:] | all(.bootable | not)
first(.disks[] | select(.bootable)).driveType == "SSD"
[limit(2; .interfaces[])] | all(.hasCarrier)
any(.interfaces[]; .speedMbps >= 0)
any(.interfaces[]; .speedMbps == -1)
any(.interfaces[].ipV4Addresses[]; startswith("10."))
isempty(.gpus[]?)
.reportTime | fromdate > 1700000000
if .cpu.count > 8 then true elif .gpus then null else false end

# Guards against a field that is left out
(.systemVendor.virtual // false) == false
.systemVendor.virtual == false or .systemVendor.virtual == null
.systemVendor.virtual == null or .systemVendor.virtual == false
.systemVendor | has("virtual") and .virtual == false
(.cpu.clockMegahertz // 0) == 0
(.cpu.clockMegahertz // 0) < 2000
(.cpu.clockMegahertz // infinite) < 2000
(.cpu.clockMegahertz // error("no clock")) < 2000
.cpu.clockMegahertz + 0 < 2000
.cpu.clockMegahertz > 2000
2000 <= .cpu.clockMegahertz
.cpu.clockMegahertz != null and .cpu.clockMegahertz < 2000
null != .cpu.clockMegahertz and 2000 > .cpu.clockMegahertz
.cpu.clockMegahertz and .cpu.clockMegahertz < 2000
.cpu.clockMegahertz >= 1000 and .cpu.clockMegahertz < 2000
.cpu.clockMegahertz < 2000 and .cpu.count > 1 and .cpu.clockMegahertz > 0
.cpu.clockMegahertz == null or .cpu.clockMegahertz < 2000
(.cpu.clockMegahertz | not) or .cpu.clockMegahertz < 2000
(.cpu | has("clockMegahertz")) and .cpu.clockMegahertz < 2000
(.cpu.clockMegahertz | type) == "number" and .cpu.clockMegahertz < 2000
.cpu.clockMegahertz | type == "number" and . < 2000
.cpu.clockMegahertz | . != null and . < 2000
.cpu.clockMegahertz as $mhz | $mhz != null and $mhz < 2000
if .cpu.clockMegahertz then .cpu.clockMegahertz < 2000 else false end
if .cpu.clockMegahertz == null then false elif .cpu.clockMegahertz < 2000 then true else false end
(select(.cpu.clockMegahertz != null) | .cpu.clockMegahertz < 2000) // false
any(.cpu.clockMegahertz | numbers; . < 2000)
any(.disks[]; .driveType == "SSD" and .sizeBytes < 1e12)
any(.disks[] | select(.driveType != "ODD"); .sizeBytes < 1e12)
any(.disks[]; (.name | startswith("nvme")) and .sizeBytes < 1e12)
(.gpus | length) > 0 and .gpus[0].vendorID < "2"
def between($low; $high): . >= $low and . < $high; .cpu.clockMegahertz | between(1000; 2000)

# Fields that the schema does not name
.tpm.version == "2.0"
.cpu.sockets > 1
.cpu.cuont? == 4
.cpu["cuont"]? == 4
(.cpu.cuont)? == 4
.accelerators?[]?.kind == "fpga"
any(.accelerators[]?; .kind == "fpga")
.firmware.version? == "1"
.firmware? and .firmware.version == "1"
try (.cpu.cuont > 4) catch false
has("firmware") and .firmware.version == "1"
if keys | index("firmware") then .firmware.version == "1" else false end
.firmware != null and .firmware.version == "1"
(.firmware.version // "") == "1"
any(.disks[]; (.byID // .byId) != null)
def size: .sizeBytes + .physicalBytes; (.disks[0] | size) > (.memory | size)
def unused: .cuont; true

# Values that are the query's own
{cores: .cpu.count} | .cores > 4
{cpu, memory} | .cpu.count > 4
. + {extra: 1} | .extra == 1
.extra = 0 | .extra == 0
.cpu.cores |= 4 | .cpu.cores == 4
del(.nothing) | has("cpu")
.disks | map({size: .sizeBytes}) | any(.size > 0)
.cpu | to_entries | any(.key == "count" and .value > 4)
.cpu | with_entries(select(.key != "flags") | .key |= ascii_upcase) | .COUNT > 4
any(.. | objects; .anything == false)
[paths] | length > 10
.[] | .whatever == 1
.[.hostname] == null
getpath(["cpu", "whatever"]) == null
any(.disks[].smart | fromjson; .temperature < 40)
reduce .disks[] as $disk ({total: 0}; .total += $disk.sizeBytes) | .total > 0
[foreach .disks[] as {sizeBytes: $size} ({n: 0}; .n += $size; .n)] | last > 0
. as {cpu: {$count}, disks: [$first]} | $count > 4 and $first.bootable
.cpu as [$x] ?// {whatever: $x} | $x == null
. as $host | any(.disks[]; .sizeBytes > $host.memory.physicalBytes)
(.cpu, .memory) | .count == 1
if .gpus then .gpus[0] else .cpu end | .vendor == "x"
.hostname | if type == "object" then .short == "a" else . == "a" end
def gib: . * 1073741824; .memory.physicalBytes >= (64 | gib)
def count(f): [f] | length; count(.disks[] | select(.bootable)) == 0
def depth: if type == "object" then 1 + ([.[] | depth] | max // 0) else 0 end; depth > 1
def now: 1; now > 0
def select(f): {own: f}; select(true) | .own
label $done | .disks[] | if .bootable then true, break $done else empty end
$ENV.HOME == null and env.PATH == null
.hostname == "now" # .cpu.cuont

# $host
$host.system.virtual == false and $host.cpu.count != 0
$host.cpu.count < 4
all($host.disks[]?; .gb > 100)
all($host.volumes[]; .gb > 100)
all(($host.volumes // [])[]?; .gb > 100)
all($host.volumes[]?; .gb > 100) | not
isempty($host.volumes[]?) | not
$host.volumes != null and (all($host.volumes[]?; .gb > 100))
$host.volumes != null and (any($host.volumes[]?; .kind == "fc") | not)
any($host.volumes[]?; .kind == "fc") and all($host.volumes[]?; .gb > 100)
$host.volumes | length > 0 and length < 3 and all(.[]?; .gb > 100)
if ($host.volumes | length) == 0 then false else true end
$host.accelerators != null and ($host.accelerators | length == 0)
$host.accelerators // [] | length == 0
([$host.accelerators[]?] | length) == 0
$host.tpm != null and ($host.tpm != "none")
$host.tpm == null or $host.tpm != "none"
$host.system.virtual != true
$host.memory.gib != null and $host.memory.gib < 64
any($host.nics[]; .gbps != null and .gbps < 10)
($host.disks | length) > 0 and $host.disks[0].gb < 500
.cpu as $host | $host.modelName == "x"
def f($host): $host.modelName; f(.cpu) == "x"
$host | .extra = 1 | .extra == 1
any($host.addresses[]?; incidr("10.1.0.0/16", "2001:db8::/32"))
any($host.addresses[]?; incidr("10.\($host.cpu.count).0.0/16"))

# Closed values
any($host.disks[]; .kind | IN("nvme", "ssd"))
any($host.disks[]; (.kind | ascii_upcase) == "NVME")
[$host.disks[].kind] | contains(["nv"])
[$host.disks[].kind] | inside(["nvme or ssd"])
($host.tpm // "unknown") == "unknown"
$host.cpu.arch == ["other", "s390x"][1]
any($host.nics[]; .pciID == "15b3:101d" or (.pciID | startswith("8086:")))
def fast: .kind == "nvme" or .kind == "fc"; any($host.disks[]; fast) or any($host.volumes[]; fast)
def n($k): [$host.disks[] | select($k == "any" or .kind == $k)] | length; n("any") > 1
.cpu.architecture | IN("aarch64", "arm64")
any(.gpus[]?; (.vendorID | ascii_upcase) == "10DE")
any(.interfaces[]; .vendor == "0x15b3" and .product != "")
