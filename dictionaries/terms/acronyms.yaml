# Acronyms and names of formats, most of them left in English.
abi: {noun: ABI}
acl: {noun: ACL}
aes: {noun: AES}
ai: {noun: AI, synonyms: [人工智能]}
alpn: {noun: ALPN}
ansi: {noun: ANSI}
api: {noun: API, synonyms: [接口]}
ascii: {noun: ASCII}
asgi: {noun: ASGI}
ast: {noun: AST, synonyms: [语法树]}
aws: {noun: AWS}
bcrypt: {noun: bcrypt}
bigint: {noun: 大整数}
bom: {noun: BOM}
brotli: {noun: Brotli}
bsd: {noun: BSD}
ca: {noun: CA}
cbc: {noun: CBC}
cdn: {noun: CDN}
cgi: {noun: CGI}
chmod: {verb: 修改权限}
chown: {verb: 修改所有者}
ci: {noun: CI}
cidr: {noun: CIDR}
cli: {noun: CLI, synonyms: [命令行]}
cors: {noun: CORS, synonyms: [跨域]}
cpu: {noun: CPU}
cr: {noun: CR}
crc: {noun: CRC}
crlf: {noun: CRLF}
crm: {noun: CRM}
crud: {noun: CRUD}
csrf: {noun: CSRF, synonyms: [跨站请求伪造]}
css: {noun: CSS}
csv: {noun: CSV}
cwd: {noun: 当前工作目录}
dao: {noun: DAO}
ddl: {noun: DDL}
der: {noun: DER}
dll: {noun: DLL}
dns: {noun: DNS}
dom: {noun: DOM}
dpi: {noun: DPI}
dsa: {noun: DSA}
dsn: {noun: DSN}
dto: {noun: DTO}
ecb: {noun: ECB}
ecdsa: {noun: ECDSA}
echo: {verb: 回显}
elf: {noun: ELF}
eof: {noun: EOF, synonyms: [文件结束]}
eol: {noun: EOL}
exif: {noun: EXIF}
fd: {noun: 文件描述符}
ffi: {noun: FFI}
fifo: {noun: FIFO}
fps: {noun: FPS}
ftp: {noun: FTP}
gb: {noun: GB}
gc: {noun: 垃圾回收}
gcd: {noun: 最大公约数}
gcm: {noun: GCM}
geo: {adj: 地理}
geojson: {noun: GeoJSON}
gid: {noun: 组 ID}
gif: {noun: GIF}
gis: {noun: GIS}
gmt: {noun: GMT}
gnu: {noun: GNU}
gps: {noun: GPS}
gpu: {noun: GPU}
graphql: {noun: GraphQL}
grep: {verb: 搜索}
grpc: {noun: gRPC}
gui: {noun: GUI}
guid: {noun: GUID}
gzip: {noun: gzip}
hmac: {noun: HMAC}
hmr: {noun: HMR}
hsl: {noun: HSL}
html: {noun: HTML}
http: {noun: HTTP}
https: {noun: HTTPS}
id: {noun: ID, synonyms: [identifier, 编号, 标识]}
imap: {noun: IMAP}
ini: {noun: INI}
io: {noun: IO, synonyms: [输入输出]}
ip: {noun: IP, synonyms: [IP 地址]}
ipc: {noun: IPC}
ipv: {noun: IPv}
ir: {noun: IR}
iso: {noun: ISO}
jdbc: {noun: JDBC}
jdk: {noun: JDK}
jit: {noun: JIT}
jni: {noun: JNI}
jpeg: {noun: JPEG}
jpg: {noun: JPG}
json: {noun: JSON}
jsonp: {noun: JSONP}
jsx: {noun: JSX}
jvm: {noun: JVM}
jwt: {noun: JWT, synonyms: [令牌]}
kb: {noun: KB}
ldap: {noun: LDAP}
lf: {noun: LF}
lhs: {noun: 左操作数}
lifo: {noun: LIFO}
llm: {noun: 大语言模型}
lru: {noun: LRU}
ltr: {noun: LTR}
mac: {noun: MAC}
mb: {noun: MB}
mcp: {noun: MCP}
md: {noun: MD}
mime: {noun: MIME}
mmap: {noun: 内存映射}
mpsc: {noun: MPSC}
mq: {noun: 消息队列}
mqtt: {noun: MQTT}
mtime: {noun: 修改时间}
mtu: {noun: MTU}
mvc: {noun: MVC}
nan: {noun: NaN}
nat: {noun: NAT}
nfc: {noun: NFC}
nio: {noun: NIO}
nlp: {noun: NLP}
noop: {noun: 空操作}
npm: {noun: npm}
oauth: {noun: OAuth, synonyms: [授权]}
ocr: {noun: OCR}
oid: {noun: 对象 ID}
oidc: {noun: OIDC}
openid: {noun: OpenID}
orm: {noun: ORM}
os: {noun: 操作系统}
otp: {noun: 一次性密码}
pdf: {noun: PDF}
pem: {noun: PEM}
php: {noun: PHP}
pid: {noun: 进程 ID}
pkcs: {noun: PKCS}
png: {noun: PNG}
printf: {verb: 格式化输出}
protobuf: {noun: Protobuf}
pty: {noun: PTY}
qr: {noun: 二维码}
quic: {noun: QUIC}
ram: {noun: RAM}
rbac: {noun: RBAC}
rfc: {noun: RFC}
rgb: {noun: RGB}
rgba: {noun: RGBA}
rhs: {noun: 右操作数}
rpc: {noun: RPC}
rsa: {noun: RSA}
rss: {noun: RSS}
rtl: {noun: RTL}
rw: {adj: 读写}
saml: {noun: SAML}
sdk: {noun: SDK}
sha: {noun: SHA}
simd: {noun: SIMD}
sku: {noun: SKU}
sms: {noun: 短信}
smtp: {noun: SMTP}
sni: {noun: SNI}
sprintf: {verb: 格式化字符串}
sql: {noun: SQL}
sqrt: {noun: 平方根}
ssa: {noun: SSA}
sse: {noun: SSE}
ssh: {noun: SSH}
ssl: {noun: SSL}
sso: {noun: 单点登录}
ssr: {noun: SSR}
stat: {noun: 状态信息, synonyms: [统计]}
svg: {noun: SVG}
tar: {noun: tar}
tcp: {noun: TCP}
tid: {noun: 线程 ID}
tls: {noun: TLS}
toml: {noun: TOML}
totp: {noun: TOTP}
tsv: {noun: TSV}
ttl: {noun: TTL, synonyms: [存活时间]}
tty: {noun: TTY, synonyms: [终端]}
udp: {noun: UDP}
ui: {noun: UI, synonyms: [界面]}
uid: {noun: 用户 ID}
uint: {noun: 无符号整数}
uri: {noun: URI}
url: {noun: URL, synonyms: [link, 网址, 链接, 地址]}
urn: {noun: URN}
usb: {noun: USB}
utc: {noun: UTC}
utf: {noun: UTF}
uuid: {noun: UUID, synonyms: [唯一标识]}
vip: {noun: VIP}
vm: {noun: 虚拟机}
vpn: {noun: VPN}
wasm: {noun: Wasm}
webp: {noun: WebP}
wkb: {noun: WKB}
wkt: {noun: WKT}
wsgi: {noun: WSGI}
xhr: {noun: XHR}
xml: {noun: XML}
xor: {noun: XOR}
xpath: {noun: XPath}
xsrf: {noun: XSRF}
xss: {noun: XSS}
yaml: {noun: YAML}
zlib: {noun: zlib}
zstd: {noun: zstd}
