# Operating systems, files, memory and hardware.
alignment: {noun: 对齐}
allocation: {noun: 分配}
allocator: {noun: 分配器}
android: {noun: Android}
apple: {noun: Apple}
architecture: {noun: 架构}
arena: {noun: 内存区}
backtrace: {noun: 回溯}
basename: {noun: 基本名}
bash: {noun: Bash}
battery: {noun: 电池}
boot: {verb: 启动}
bootstrap: {verb: 引导, synonyms: [初始化]}
clipboard: {noun: 剪贴板}
console: {noun: 控制台, synonyms: [终端, terminal]}
corruption: {noun: 损坏}
crash: {noun: 崩溃, synonyms: [panic]}
darwin: {noun: Darwin}
desktop: {noun: 桌面}
device: {noun: 设备}
directory: {noun: 目录, synonyms: [folder, 文件夹]}
disk: {noun: 磁盘, synonyms: [硬盘]}
driver: {noun: 驱动, synonyms: [驱动程序]}
epoll: {noun: epoll}
errno: {noun: 错误码}
fault: {noun: 故障}
file: {noun: 文件, synonyms: [档案]}
filename: {noun: 文件名}
filesystem: {noun: 文件系统}
firmware: {noun: 固件}
folder: {noun: 文件夹, synonyms: [directory, 目录]}
frame: {noun: 帧, synonyms: [框架, 栈帧]}
garbage: {noun: 垃圾}
glob: {noun: 通配模式}
hardlink: {noun: 硬链接}
hardware: {noun: 硬件}
inode: {noun: 索引节点}
ios: {noun: iOS}
java: {noun: Java}
javascript: {noun: JavaScript}
kernel: {noun: 内核}
kotlin: {noun: Kotlin}
kqueue: {noun: kqueue}
linux: {noun: Linux}
lua: {noun: Lua}
machine: {noun: 机器}
macos: {noun: macOS}
memory: {noun: 内存}
overflow: {noun: 溢出, synonyms: [超出, 超长]}
panic: {noun: panic, synonyms: [崩溃, 恐慌]}
path: {noun: 路径}
platform: {noun: 平台}
pointer: {noun: 指针}
posix: {noun: POSIX}
power: {noun: 电源, synonyms: [幂]}
pressure: {noun: 压力}
python: {noun: Python}
reaper: {noun: 回收器}
reboot: {verb: 重启}
ruby: {noun: Ruby}
runtime: {noun: 运行时}
rust: {noun: Rust}
script: {noun: 脚本}
sector: {noun: 扇区}
sensor: {noun: 传感器}
shell: {noun: Shell, synonyms: [命令行]}
slab: {noun: 内存块池}
software: {noun: 软件}
startup: {noun: 启动}
stderr: {noun: 标准错误}
stdin: {noun: 标准输入}
stdio: {noun: 标准输入输出}
stdout: {noun: 标准输出}
stem: {noun: 主干名, synonyms: [词干]}
subcommand: {noun: 子命令}
subprocess: {noun: 子进程}
swapfile: {noun: 交换文件}
sweep: {verb: 清扫}
swift: {noun: Swift}
symlink: {noun: 符号链接, synonyms: [软链接]}
syscall: {noun: 系统调用}
temperature: {noun: 温度}
terminal: {noun: 终端, synonyms: [console]}
traceback: {noun: 回溯, synonyms: [堆栈, 调用栈]}
trap: {noun: 陷阱}
trash: {noun: 回收站}
typescript: {noun: TypeScript}
umask: {noun: 权限掩码}
underflow: {noun: 下溢}
unix: {noun: Unix}
vectored: {adj: 向量化}
volume: {noun: 卷, synonyms: [音量]}
watchdog: {noun: 看门狗}
