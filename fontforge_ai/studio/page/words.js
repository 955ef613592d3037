// Everything that the page says: English, then Chinese.
const WORDS = {
  title: ["Your handwriting, as a font", "把你的字做成字体"],
  private: ["Nothing leaves this computer.", "你的字迹不会离开这台电脑。"],
  give: ["Give samples", "提供字样"],
  dropHere: ["Drop photos or PDFs here, or click to choose", "把照片或 PDF 拖到这里，或点击选择"],
  dropHint: ["Any page that you wrote. Thirty different characters give a good likeness.", "任何一页手写都可以。有三十个不同的字，就很像了。"],
  pageText: ["Optional: paste what the page says before you drop it, and more of it is used.", "可选：先粘贴这一页的文字再上传，能认出更多的字。"],
  writeHere: ["Write on the screen", "在屏幕上写"],
  sheet: ["Download a sheet to fill in", "下载书写模板"],
  reading: ["Reading $…", "正在识别 $…"],
  check: ["Check them", "核对字样"],
  noSamples: ["Each character that is found will appear here with its label.", "识别出的每个字和它的标注都会显示在这里。"],
  tally: ["$ in use. Type over a wrong label, or drop a bad sample with ×.", "已采用 $ 个。标注有误可直接修改，写坏的点 × 去掉。"],
  leftOut: ["Left out", "未采用"],
  label: ["Label", "标注"],
  drop: ["Drop", "去掉"],
  restore: ["Restore", "恢复"],
  tryIt: ["Try the font", "试用字体"],
  nothingYet: ["Give one character or more, and you can type here in your own hand.", "只要提供一个字，就可以在这里用你的笔迹打字。"],
  typeHere: ["Type anything", "随便写点什么"],
  passage: ["见字如面。昨夜下了一场春雨，今早推开窗，满院都是花和泥土的香气。Hello, 2027!"],
  tellApart: ["Show my own ink in red", "用红色标出我亲手写的字"],
  writing: ["Writing…", "正在书写…"],
  choose: ["Click a character to change it", "点击一个字可以修改"],
  redraw: ["Redraw", "重新生成"],
  rewrite: ["Write it myself", "我自己写"],
  neatness: ["Neatness", "工整"],
  weight: ["Weight", "粗细"],
  teach: ["These would teach it most. Click one to write it.", "再写这些字最有帮助，点击即可书写。"],
  yourFont: ["Your font", "你的字体"],
  fontName: ["Name, as in font menus", "字体名称"],
  format: ["Format", "格式"],
  download: ["Make and download", "生成并下载"],
  made: ["Done. It appears in font menus as “$”.", "完成。它在字体菜单里叫“$”。"],
  licence: ["Use it for anything. If you pass on the font file, do so under the Arphic Public License.", "可用于任何用途。若把字体文件给别人，须遵循文鼎公众授权书（Arphic Public License）。"],
  windows: ["To install: right-click the file, choose Install for all users, and restart Word.", "安装：右键点击文件，选“为所有用户安装”，然后重启 Word 或 WPS。"],
  mac: ["To install: double-click the file, and choose Install.", "安装：双击文件，点“安装”。"],
  linux: ["To install: copy the file to ~/.local/share/fonts, and run fc-cache.", "安装：把文件复制到 ~/.local/share/fonts，再运行 fc-cache。"],
  mobileconfig: ["To install: send the file to your iPhone or iPad, open it, then go to Settings > Profile Downloaded.", "安装：把文件发到 iPhone 或 iPad 并打开，再到“设置 > 已下载描述文件”。"],
  woff2: ["For web pages: load it with a CSS @font-face rule.", "用于网页：在 CSS 里用 @font-face 引入。"],
  kept: ["Your work is saved in $", "你的进度保存在 $"],
  padChar: ["Character", "要写的字"],
  undo: ["Undo", "撤销"],
  close: ["Close", "关闭"],
  add: ["Add", "添加"],
  stopped: ["The studio has stopped. Start it again; your work is saved.", "工作室已停止。请重新启动，进度已保存。"],
  tooLarge: ["$ is larger than 100 MB. Reduce it; 300 dpi is enough.", "$ 超过了 100 MB。请缩小后再试，300 dpi 就够了。"],
};

// Why a sample was left out, as the server words it.
const REASONS = [
  [/^looks more like (.+)/u, "更像“$1”"],
  [/^its strokes are not those of (.+)/u, "笔画不像“$1”"],
  [/^smudged.*/, "有涂抹"],
  [/^struck.*/, "已划掉"],
  [/^much smaller.*/, "比别的字小很多"],
  [/^joined to.*/, "和别的笔画连在一起"],
  [/^may be part.*/, "可能是邻字的一部分"],
  [/^printed$/, "印刷体"],
  [/^cut .*/, "被图片边缘截断"],
  [/^not read with.*/, "认不准"],
  [/^not in the text$/, "文字里没有"],
  [/^marked \?.*/, "文字里标了 ?"],
  [/^too rare.*/, "生僻字，需要提供文字"],
  [/^not a Chinese.*/, "不是汉字、字母或标点"],
  [/^dropped by you$/, "你去掉的"],
  [/^written again$/, "已重写"],
];

const chinese = navigator.language.startsWith("zh");

export const say = (word, value) => (WORDS[word][+chinese] ?? WORDS[word][0]).replace("$", () => value);

export const reason = (text) => (chinese ? REASONS.reduce((said, rule) => said.replace(...rule), text) : text);

export function translatePage() {
  document.documentElement.lang = chinese ? "zh" : "en";
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = say(node.dataset.word);
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = node.ariaLabel = say(node.dataset.hint);
}
