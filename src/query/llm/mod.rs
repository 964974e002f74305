//! The models that a user may opt in to. Their addresses come from the user's own settings or from flags:
//! nothing here knows of a project, so no repository can name one.

mod chat;
mod embed;
mod http;
mod settings;

pub use chat::{Chat, ChatChoice};
pub use embed::{Embedder, EmbeddingChoice, Strategy};
pub use settings::user_settings;
