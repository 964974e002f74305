# User interfaces on the desktop, the web and mobile.
accessibility: {noun: 无障碍}
alert: {noun: 警报, synonyms: [提醒, 告警]}
animate: {verb: 播放动画}
animation: {noun: 动画}
appear: {verb: 出现}
appearance: {noun: 外观}
arrow: {noun: 箭头}
autocomplete: {noun: 自动补全}
badge: {noun: 徽标}
banner: {noun: 横幅}
bar: {noun: 栏, synonyms: [进度条]}
black: {noun: 黑色}
blue: {noun: 蓝色}
blur: {verb: 失焦, synonyms: [模糊]}
board: {noun: 面板}
bold: {adj: 粗体, synonyms: [加粗]}
border: {noun: 边框}
bright: {adj: 明亮}
button: {noun: 按钮}
canvas: {noun: 画布}
caret: {noun: 插入符}
carousel: {noun: 轮播}
center: {noun: 中心, verb: 居中}
chart: {noun: 图表}
checkbox: {noun: 复选框}
click: {verb: 点击, synonyms: [单击]}
clickable: {adj: 可点击}
color: {noun: 颜色, synonyms: [色彩, 配色]}
corner: {noun: 角}
dashboard: {noun: 仪表盘}
decoration: {noun: 装饰}
diagram: {noun: 图表}
dialog: {noun: 对话框, synonyms: [弹窗]}
dim: {verb: 调暗}
disappear: {verb: 消失}
divider: {noun: 分隔线}
drag: {verb: 拖动, synonyms: [拖拽]}
drawer: {noun: 抽屉}
dropdown: {noun: 下拉框}
easing: {noun: 缓动}
editor: {noun: 编辑器}
fade: {verb: 淡化}
flex: {noun: 弹性布局}
focus: {noun: 焦点, verb: 聚焦}
font: {noun: 字体}
footer: {noun: 页脚, synonyms: [表尾]}
fullscreen: {noun: 全屏}
gesture: {noun: 手势}
gray: {noun: 灰色}
green: {noun: 绿色}
grid: {noun: 网格}
haptic: {adj: 触感}
height: {noun: 高度, synonyms: [高]}
hotkey: {noun: 快捷键}
hover: {verb: 悬停}
icon: {noun: 图标}
inset: {noun: 内嵌边距}
italic: {adj: 斜体}
keyboard: {noun: 键盘}
landscape: {noun: 横屏}
layout: {noun: 布局}
legend: {noun: 图例}
loading: {noun: 加载, synonyms: [加载中]}
logo: {noun: 标志}
margin: {noun: 外边距}
memo: {noun: 备忘}
menu: {noun: 菜单}
modal: {noun: 模态框, synonyms: [弹窗]}
motion: {noun: 运动}
mouse: {noun: 鼠标}
navbar: {noun: 导航栏}
onboarding: {noun: 新手引导}
opacity: {noun: 不透明度}
orientation: {noun: 方向}
outline: {noun: 轮廓}
overlay: {noun: 遮罩层}
padding: {noun: 内边距, synonyms: [填充, 留白]}
paint: {verb: 绘制}
palette: {noun: 调色板}
pan: {verb: 平移}
pane: {noun: 窗格}
panel: {noun: 面板}
picker: {noun: 选择器}
pinch: {verb: 捏合}
plot: {noun: 图, verb: 绘图}
popover: {noun: 气泡框}
popup: {noun: 弹窗}
portrait: {noun: 竖屏}
presentation: {noun: 呈现}
press: {verb: 按下}
prompt: {noun: 提示, synonyms: [提示词, 提示符]}
radio: {noun: 单选框}
react: {noun: React}
red: {noun: 红色}
redraw: {verb: 重绘}
responsive: {adj: 响应式}
scene: {noun: 场景}
screen: {noun: 屏幕, synonyms: [页面]}
scroll: {verb: 滚动}
scrollable: {adj: 可滚动}
scrollbar: {noun: 滚动条}
sidebar: {noun: 侧边栏}
slide: {verb: 滑动}
slider: {noun: 滑块}
spacing: {noun: 间距}
spinner: {noun: 加载指示器}
splash: {noun: 启动画面}
style: {noun: 样式, synonyms: [风格]}
surface: {noun: 表面}
swipe: {verb: 滑动}
textarea: {noun: 文本域}
theme: {noun: 主题, synonyms: [皮肤]}
tile: {noun: 图块}
tint: {noun: 着色}
toast: {noun: 轻提示}
toolbar: {noun: 工具栏}
tooltip: {noun: 工具提示}
underline: {noun: 下划线}
vibrate: {verb: 振动}
viewer: {noun: 查看器}
viewport: {noun: 视口}
wheel: {noun: 滚轮}
white: {noun: 白色}
widget: {noun: 控件, synonyms: [组件]}
width: {noun: 宽度, synonyms: [宽]}
window: {noun: 窗口}
wizard: {noun: 向导}
yellow: {noun: 黄色}
zoom: {verb: 缩放}
