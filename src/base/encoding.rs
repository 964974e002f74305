//! Bytes to text. The guess is chardetng's and the decoding encoding_rs's.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The encoding of text that is not UTF-8 and has no byte-order mark. By default it is guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    pub const GUESS: Self = Self(None);
    const GUESS_LABEL: &str = "auto";

    /// The text without its byte-order mark, and the encoding that it was read in.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, &'static encoding_rs::Encoding) {
        let guess = || {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        };
        let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { self.0.unwrap_or_else(guess) };
        let (text, encoding, _) = encoding.decode(bytes);
        (text, encoding)
    }
}

/// The text of anything for which no encoding is named, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::GUESS.decode(bytes).0
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        match encoding_rs::Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_ascii_compatible() => Ok(Self(Some(encoding))),
            _ if label == Self::GUESS_LABEL => Ok(Self::GUESS),
            _ => Err("encoding must be auto, or a name such as gbk, big5, shift_jis, euc-kr or windows-1252".into()),
        }
    }
}

impl From<Encoding> for String {
    fn from(encoding: Encoding) -> Self {
        encoding.0.map_or(Encoding::GUESS_LABEL, encoding_rs::Encoding::name).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_is_read_as_itself() {
        let samples = [
            (encoding_rs::WINDOWS_1252, "Cria a configuração e as opções."),
            (encoding_rs::EUC_KR, "주문의 총액을 계산한다."),
            (encoding_rs::GBK, "把已经支付的款项退还给下单的顾客。"),
            (encoding_rs::SHIFT_JIS, "注文の合計を計算する。"),
            (encoding_rs::UTF_8, "\u{feff}订单"),
        ];
        for (encoding, text) in samples {
            assert_eq!(decode(&encoding.encode(text).0), text.trim_start_matches('\u{feff}'));
        }
    }

    #[test]
    fn a_named_encoding_yields_to_utf8() {
        let gbk = Encoding::try_from("gbk".to_owned()).unwrap();
        assert_eq!(gbk.decode(&encoding_rs::GBK.encode("支付").0).0, "支付");
        assert_eq!(gbk.decode("支付".as_bytes()).0, "支付");
    }
}
