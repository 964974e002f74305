# Images, audio, video and graphics.
album: {noun: 相册, synonyms: [专辑]}
alpha: {noun: 透明度}
aspect: {noun: 宽高比, synonyms: [切面]}
audio: {noun: 音频, synonyms: [声音]}
band: {noun: 波段}
barcode: {noun: 条形码}
bitrate: {noun: 码率}
blend: {verb: 混合}
brightness: {noun: 亮度}
brush: {noun: 画刷}
camera: {noun: 相机, synonyms: [摄像头]}
clip: {verb: 裁剪, noun: 片段}
contrast: {noun: 对比度}
crop: {verb: 裁剪}
exposure: {noun: 曝光}
face: {noun: 人脸}
gallery: {noun: 图库}
gamma: {noun: 伽马}
gradient: {noun: 梯度, synonyms: [渐变]}
graphic: {noun: 图形}
hue: {noun: 色相}
image: {noun: 图片, synonyms: [picture, 图像, 镜像, 图]}
lens: {noun: 镜头}
media: {noun: 媒体, synonyms: [素材]}
mesh: {noun: 网格}
microphone: {noun: 麦克风}
movie: {noun: 电影}
music: {noun: 音乐}
mute: {verb: 静音}
particle: {noun: 粒子}
photo: {noun: 照片, synonyms: [图片, image]}
picture: {noun: 图片, synonyms: [image]}
pitch: {noun: 音高}
pixel: {noun: 像素}
playback: {noun: 播放}
playlist: {noun: 播放列表}
qrcode: {noun: 二维码}
raster: {noun: 栅格}
ray: {noun: 射线}
recording: {noun: 录制}
resample: {verb: 重采样}
rotation: {noun: 旋转}
saturation: {noun: 饱和度}
screenshot: {noun: 截图}
shader: {noun: 着色器}
song: {noun: 歌曲}
sound: {noun: 声音}
speaker: {noun: 扬声器}
speech: {noun: 语音}
sprite: {noun: 精灵}
stroke: {noun: 描边}
texture: {noun: 纹理}
thumbnail: {noun: 缩略图}
transcode: {verb: 转码}
video: {noun: 视频}
voice: {noun: 语音}
watermark: {noun: 水印}
wave: {noun: 波形}
