# Abbreviations and run-together words, spelt out.
abbrev: {short_for: abbreviate}
abs: {short_for: absolute}
abspath: {short_for: absolute path}
acc: {short_for: accumulator}
ack: {short_for: acknowledge}
ad: {short_for: advertisement}
adaptor: {short_for: adapter}
addr: {short_for: address}
admin: {short_for: administrator, synonyms: [后台, 管理后台, 管理端]}
agg: {short_for: aggregate}
aggr: {short_for: aggregate}
alg: {short_for: algorithm}
algo: {short_for: algorithm}
alloc: {short_for: allocate}
alnum: {short_for: alphanumeric}
alt: {short_for: alternative}
amt: {short_for: amount}
analyse: {short_for: analyze}
anim: {short_for: animation}
app: {short_for: application}
appid: {short_for: application id}
approx: {short_for: approximate}
arch: {short_for: architecture}
arg: {short_for: argument}
argc: {short_for: argument count}
argv: {short_for: argument list}
arr: {short_for: array}
asc: {short_for: ascending}
asm: {short_for: assembly}
assoc: {short_for: association}
attr: {short_for: attribute}
attrib: {short_for: attribute}
auth: {short_for: authentication}
authn: {short_for: authentication}
authz: {short_for: authorization}
autocommit: {short_for: auto commit}
autoescape: {short_for: auto escape}
autoload: {short_for: auto load}
autoreload: {short_for: auto reload}
aux: {short_for: auxiliary}
avail: {short_for: available}
avg: {short_for: average}
behaviour: {short_for: behavior}
bench: {short_for: benchmark}
bg: {short_for: background}
bin: {short_for: binary}
bitmask: {short_for: bit mask}
blk: {short_for: block}
bool: {short_for: boolean}
btn: {short_for: button}
buf: {short_for: buffer}
bytearray: {short_for: byte array}
calc: {short_for: calculate}
canceled: {short_for: cancelled}
cap: {short_for: capacity}
cb: {short_for: callback}
cert: {short_for: certificate}
cfg: {short_for: configuration}
ch: {short_for: character}
chan: {short_for: channel}
changeset: {short_for: change set}
char: {short_for: character}
chdir: {short_for: change directory}
checkin: {short_for: check in}
chk: {short_for: check}
chr: {short_for: character}
classname: {short_for: class name}
clazz: {short_for: class}
cls: {short_for: class}
cmd: {short_for: command}
cmdline: {short_for: command line}
cmp: {short_for: compare}
cnt: {short_for: count}
codegen: {short_for: code generation}
codepoint: {short_for: code point}
col: {short_for: column}
coll: {short_for: collection}
colour: {short_for: color}
comp: {short_for: component}
compat: {short_for: compatibility}
concat: {short_for: concatenate}
cond: {short_for: condition}
condvar: {short_for: condition variable}
conf: {short_for: configuration}
config: {short_for: configuration}
conn: {short_for: connection}
const: {short_for: constant}
cont: {short_for: continue}
conv: {short_for: convert}
coop: {short_for: cooperative}
coord: {short_for: coordinate}
copyfile: {short_for: copy file}
corp: {short_for: corporation}
cos: {short_for: cosine}
cred: {short_for: credential}
crypto: {noun: 加解密, short_for: cryptography}
ctl: {short_for: control}
ctor: {short_for: constructor}
ctrl: {short_for: control}
ctx: {short_for: context}
cur: {short_for: current}
curr: {short_for: current}
cx: {short_for: context}
dataclass: {short_for: data class}
dataframe: {short_for: data frame}
datasource: {short_for: data source}
datatype: {short_for: data type}
db: {short_for: database}
dbg: {short_for: debug}
dealloc: {short_for: deallocate}
dec: {short_for: decrement}
decl: {short_for: declaration}
decr: {short_for: decrement}
dedup: {short_for: deduplicate}
dedupe: {short_for: deduplicate}
deepcopy: {short_for: deep copy}
def: {short_for: definition}
deg: {short_for: degree}
deinit: {short_for: tear down}
del: {short_for: delete}
delattr: {short_for: delete attribute}
delim: {short_for: delimiter}
delitem: {short_for: delete item}
dep: {short_for: dependency}
dept: {short_for: department}
deref: {short_for: dereference}
desc: {short_for: description}
dest: {short_for: destination}
dev: {short_for: development}
diag: {short_for: diagnostic}
dict: {short_for: dictionary}
dir: {short_for: directory}
dirent: {short_for: directory entry}
dirname: {short_for: directory name}
dist: {short_for: distribution}
div: {short_for: divide}
dlg: {short_for: dialog}
doc: {short_for: document}
doctype: {short_for: document type}
dont: {short_for: do not}
dotenv: {short_for: environment file}
dst: {short_for: destination}
dtor: {short_for: destructor}
dup: {short_for: duplicate}
dyn: {short_for: dynamic}
el: {short_for: element}
elem: {short_for: element}
enc: {short_for: encode}
endswith: {short_for: ends with}
entrypoint: {short_for: entry point}
enum: {short_for: enumeration}
env: {short_for: environment}
environ: {short_for: environment}
envvar: {short_for: environment variable}
eq: {short_for: equal}
err: {short_for: error}
errorhandler: {short_for: error handler}
esc: {short_for: escape}
ev: {short_for: event}
eval: {short_for: evaluate}
evt: {short_for: event}
exc: {short_for: exception}
exe: {short_for: executable}
exec: {short_for: execute}
exp: {short_for: exponent}
expr: {short_for: expression}
ext: {short_for: extension}
fg: {short_for: foreground}
fileno: {short_for: fd}
filepath: {short_for: file path}
filesize: {short_for: file size}
fk: {short_for: foreign key}
fmt: {short_for: format}
fn: {short_for: function}
foreach: {short_for: for each}
formfield: {short_for: form field}
frac: {short_for: fraction}
freq: {short_for: frequency}
fs: {short_for: file system}
fsync: {short_for: sync file}
fun: {short_for: function}
func: {short_for: function}
fwd: {short_for: forward}
ge: {short_for: greater or equal}
gen: {short_for: generate}
geom: {short_for: geometry}
getattr: {short_for: get attribute}
getcwd: {short_for: get cwd}
getenv: {short_for: get environment variable}
getitem: {short_for: get item}
getsockopt: {short_for: get socket option}
getstate: {short_for: get state}
gettext: {short_for: get text}
getvalue: {short_for: get value}
giftcard: {short_for: gift card}
grad: {short_for: gradient}
grey: {short_for: gray}
gt: {short_for: greater than}
gte: {short_for: greater or equal}
hasattr: {short_for: has attribute}
hashmap: {short_for: hash map}
hashtable: {short_for: hash table}
hdr: {short_for: header}
hex: {short_for: hexadecimal}
hist: {short_for: history}
homepage: {short_for: home page}
httponly: {short_for: http only}
ident: {short_for: identifier}
idx: {short_for: index}
iface: {short_for: interface}
img: {short_for: image}
imm: {short_for: immediate}
impl: {short_for: implementation}
inc: {short_for: increment}
incr: {short_for: increment}
inf: {short_for: infinity}
inflight: {short_for: in flight}
init: {short_for: initialize}
initialise: {short_for: initialize}
inplace: {short_for: in place}
inst: {short_for: instance}
instanceof: {short_for: is instance}
instr: {short_for: instruction}
int: {short_for: integer}
intl: {short_for: internationalization}
inv: {short_for: inverse}
isdir: {short_for: is directory}
isfile: {short_for: is file}
isinstance: {short_for: is instance}
isoformat: {short_for: iso format}
iter: {short_for: iterator}
js: {short_for: javascript}
keydown: {short_for: key down}
keyframe: {short_for: key frame}
keypair: {short_for: key pair}
keyup: {short_for: key up}
kv: {short_for: key value}
kw: {short_for: keyword}
kwarg: {short_for: keyword argument}
kwargs: {short_for: keyword argument}
lang: {short_for: language}
lat: {short_for: latitude}
lbl: {short_for: label}
le: {short_for: less or equal}
len: {short_for: length}
lib: {short_for: library}
lineno: {short_for: line number}
listdir: {short_for: list directory}
lit: {short_for: literal}
lng: {short_for: longitude}
loc: {short_for: location}
logoff: {short_for: log out}
lon: {short_for: longitude}
ls: {short_for: list}
lst: {short_for: list}
lt: {short_for: less than}
lte: {short_for: less or equal}
makedirs: {short_for: make directory}
malloc: {short_for: allocate memory}
max: {short_for: maximum}
mch: {short_for: merchant}
mem: {short_for: memory}
memcpy: {short_for: copy memory}
meth: {short_for: method}
mgmt: {short_for: management}
mgr: {short_for: manager}
micros: {short_for: microsecond}
mid: {short_for: middle}
millis: {short_for: millisecond}
mimetype: {short_for: mime type}
min: {short_for: minimum}
mk: {short_for: make}
mkdir: {short_for: make directory}
mod: {short_for: module}
ms: {short_for: millisecond}
msg: {short_for: message}
mul: {short_for: multiply}
mult: {short_for: multiply}
mut: {short_for: mutable}
mux: {short_for: multiplexer}
mv: {short_for: move}
nano: {short_for: nanosecond}
nanos: {short_for: nanosecond}
nav: {short_for: navigation}
ne: {short_for: not equal}
neg: {short_for: negative}
neq: {short_for: not equal}
net: {short_for: network}
nil: {short_for: "null"}
nodelay: {short_for: no delay}
nop: {short_for: noop}
normalise: {short_for: normalize}
nowait: {short_for: no wait}
ns: {short_for: namespace}
nul: {short_for: "null"}
num: {short_for: number}
obj: {short_for: object}
op: {short_for: operation}
opt: {short_for: option}
org: {short_for: organization}
orig: {short_for: original}
param: {short_for: parameter}
paren: {short_for: parenthesis}
passthrough: {short_for: pass through}
passwd: {short_for: password}
pathname: {short_for: path name}
pct: {short_for: percent}
perf: {short_for: performance}
perm: {short_for: permission}
pk: {short_for: primary key}
pkg: {short_for: package}
pkt: {short_for: packet}
pos: {short_for: position}
postprocess: {short_for: post process}
pow: {short_for: power}
pprint: {short_for: pretty print}
pred: {short_for: predicate}
pref: {short_for: preference}
prep: {short_for: prepare}
prev: {short_for: previous}
println: {short_for: print line}
prio: {short_for: priority}
priv: {short_for: private}
proc: {short_for: process}
prod: {short_for: production}
promo: {short_for: promotion}
prop: {short_for: property}
proto: {short_for: protocol}
ptr: {short_for: pointer}
pub: {short_for: public}
pubkey: {short_for: public key}
pubsub: {short_for: publish subscribe}
punct: {short_for: punctuation}
pwd: {short_for: password}
py: {short_for: python}
qty: {short_for: quantity}
querystring: {short_for: query string}
rand: {short_for: random}
rc: {short_for: reference count}
readdir: {short_for: read directory}
readfile: {short_for: read file}
readline: {short_for: read line}
readlink: {short_for: read link}
readonly: {short_for: read only}
realloc: {short_for: reallocate}
realpath: {short_for: real path}
rect: {short_for: rectangle}
recv: {short_for: receive}
ref: {short_for: reference}
refcount: {short_for: reference count}
reg: {short_for: register}
regexp: {short_for: regex}
reinit: {short_for: reinitialize}
rel: {short_for: relative}
rem: {short_for: remainder}
repo: {short_for: repository}
repr: {short_for: representation}
req: {short_for: request}
res: {short_for: response}
resp: {short_for: response}
ret: {short_for: return}
rev: {short_for: revision}
rm: {short_for: remove}
rmdir: {short_for: remove directory}
rng: {short_for: random number generator}
roundtrip: {short_for: round trip}
rsp: {short_for: response}
rt: {short_for: runtime}
rwlock: {short_for: read write lock}
rx: {short_for: receiver}
sched: {short_for: scheduler}
sec: {short_for: second}
sem: {short_for: semaphore}
semver: {short_for: semantic version}
sendfile: {short_for: send file}
sep: {short_for: separator}
seq: {short_for: sequence}
serialise: {short_for: serialize}
sess: {short_for: session}
setattr: {short_for: set attribute}
setdefault: {short_for: set default}
setenv: {short_for: set environment variable}
setitem: {short_for: set item}
setsockopt: {short_for: set socket option}
setstate: {short_for: set state}
sig: {short_for: signature}
signin: {short_for: sign in}
signout: {short_for: sign out}
signup: {short_for: sign up}
sin: {short_for: sine}
sizeof: {short_for: size of}
sock: {short_for: socket}
sockaddr: {short_for: socket address}
spec: {short_for: specification}
src: {short_for: source}
srv: {short_for: server}
stacktrace: {short_for: stack trace}
startswith: {short_for: starts with}
stats: {short_for: statistics}
std: {short_for: standard}
stmt: {short_for: statement}
str: {short_for: string}
strcmp: {short_for: compare string}
strftime: {short_for: format time}
strlen: {short_for: string length}
strptime: {short_for: parse time}
subdir: {short_for: sub directory}
subdirectory: {short_for: sub directory}
subprotocol: {short_for: sub protocol}
subst: {short_for: substitute}
substr: {short_for: substring}
svc: {short_for: service}
sym: {short_for: symbol}
sys: {short_for: system}
tan: {short_for: tangent}
tbl: {short_for: table}
temp: {short_for: temporary}
tempdir: {short_for: temporary directory}
tempfile: {short_for: temporary file}
testcase: {short_for: test case}
thumb: {short_for: thumbnail}
tmp: {short_for: temporary}
tmpdir: {short_for: temporary directory}
tmpl: {short_for: template}
tok: {short_for: token}
toplevel: {short_for: top level}
tostring: {short_for: to string}
tpl: {short_for: template}
trunc: {short_for: truncate}
ts: {short_for: typescript}
tx: {short_for: transaction}
txn: {short_for: transaction}
txt: {short_for: text}
ty: {short_for: type}
typ: {short_for: type}
typedef: {short_for: type definition}
typename: {short_for: type name}
typeof: {short_for: type of}
tz: {short_for: time zone}
uninit: {short_for: uninitialized}
uniq: {short_for: unique}
unittest: {short_for: unit test}
unref: {short_for: release reference}
urlconf: {short_for: url configuration}
urlencode: {short_for: url encode}
userid: {short_for: user id}
userinfo: {short_for: user info}
usr: {short_for: user}
util: {short_for: utility}
val: {short_for: value}
var: {short_for: variable}
vec: {short_for: vector}
ver: {short_for: version}
vocab: {short_for: vocabulary}
webview: {short_for: web view}
win: {short_for: window}
workdir: {short_for: working directory}
writeable: {short_for: writable}
writefile: {short_for: write file}
writeline: {short_for: write line}
writeln: {short_for: write line}
ws: {short_for: websocket}
wx: {short_for: wechat}
