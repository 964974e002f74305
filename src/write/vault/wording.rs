//! The few sentences that the writer itself puts into the vault, in each language.

use super::Subject;
use crate::base::locale::Locale;

/// A name or path as inline code, whatever it holds.
fn code(text: &str) -> String {
    format!("`{}`", crate::base::text::one_line(text).replace('`', "'").replace("<%", "<\u{200b}%"))
}

fn name(subject: &Subject) -> String {
    code(if subject.qualified_name.is_empty() { &subject.path } else { &subject.qualified_name })
}

pub(super) fn guest_title(locale: Locale, subject: &Subject) -> String {
    match locale {
        Locale::En => format!("### Notes on {}", name(subject)),
        Locale::Zh => format!("### 关于 {} 的笔记", name(subject)),
    }
}

pub(super) fn orphan(locale: Locale, from: &str, subject: Option<&Subject>) -> String {
    let (what, page) = (subject.map_or_else(|| code(crate::base::paths::stem(from)), name), code(from));
    let file = subject.filter(|subject| !subject.qualified_name.is_empty()).map(|subject| code(&subject.path));
    match locale {
        Locale::En => format!(
            "# Notes on {what}\n\nThese notes were on the page {page}. {what}{} is no longer in the project. \
             If it comes back, they return to it.",
            file.map_or_else(String::new, |file| format!(" of {file}"))
        ),
        Locale::Zh => format!(
            "# 关于 {what} 的笔记\n\n这些笔记原本写在页面 {page} 上。项目里已经没有 {}{what} 了；如果它重新出现，笔记会自动移回去。",
            file.map_or_else(String::new, |file| format!("{file} 中的 "))
        ),
    }
}

pub(super) fn redirect(locale: Locale, from: &str, link: &str) -> String {
    let title = code(crate::base::paths::stem(from));
    match locale {
        Locale::En => format!(
            "# {title}\n\nThis page has moved to {link}. It stays here for as long as one of your notes links to it."
        ),
        Locale::Zh => format!("# {title}\n\n这一页已移到 {link}。只要还有笔记链接到这里，它就会保留。"),
    }
}

pub(super) fn rescue(locale: Locale, from: &str) -> String {
    let page = code(from);
    match locale {
        Locale::En => format!(
            "# Rescued from {page}\n\nThe generated part of that page was edited, and has been written again. These \
             lines differed. Put what you want to keep below the page's notes marker, then delete this note."
        ),
        Locale::Zh => format!(
            "# 从 {page} 保留下来的修改\n\n该页面的生成部分被改动过，现已重新生成。下面是有差异的内容。请把需要保留的部分移到该页面的笔记标记之后，再删除本笔记。"
        ),
    }
}
