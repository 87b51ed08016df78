//! Reading and writing whole files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where this system keeps a program's saved data.
pub fn data_folder(program: &str) -> Option<PathBuf> {
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = match std::env::consts::OS {
        "windows" => named("APPDATA"),
        "macos" => Some(std::env::home_dir()?.join("Library/Application Support")),
        "vita" => Some("ux0:data".into()),
        _ => named("XDG_DATA_HOME").or_else(|| Some(std::env::home_dir()?.join(".local/share"))),
    };
    Some(base?.join(program))
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with its byte-order mark. Other bytes become U+FFFD.
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::new(io::ErrorKind::InvalidData, format!("it is larger than {limit} bytes")));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Keeps other copies of the game from saving this file until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    const TRIES: u32 = 50;
    const PAUSE: Duration = Duration::from_millis(10);
    fs::create_dir_all(folder_of(path))?;
    let file = File::create(path.with_extension("lock"))?;
    for _ in 0..TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            // A disk that has no locks is still worth saving to.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another copy of the game is saving it"))
}

/// Whenever the power goes, the file holds either all of its old contents or all of the new. It keeps its permissions,
/// and if it is a link, stays one.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    fs::create_dir_all(folder_of(&path))?;
    let draft = path.with_extension("new");
    write_whole(&draft, contents, &path)?;
    fs::rename(&draft, &path)?;
    // The rename itself is only safe once its folder is synced, which Windows has no way to ask for.
    if cfg!(unix) { File::open(folder_of(&path))?.sync_all() } else { Ok(()) }
}

/// Copies a file to the first free name of the form `NAME.damaged-N`, unless the last copy is the same.
pub fn copy_aside(path: &Path) -> io::Result<()> {
    let name = |number: u32| path.with_extension(format!("damaged-{number}"));
    let free = (1..).find(|&number| !name(number).exists()).expect("the names never run out");
    if fs::read(name(free - 1)).is_ok_and(|last| fs::read(path).is_ok_and(|original| last == original)) {
        return Ok(());
    }
    write_whole(&name(free), File::open(path)?, path)
}

/// Leaves nothing behind if it fails. The file gets the permissions of `model`, or with none, is for its owner alone,
/// since a profile's id is a secret.
fn write_whole(path: &Path, mut contents: impl Read, model: &Path) -> io::Result<()> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    if let Ok(model) = fs::metadata(model) {
        // Memory cards have no permissions to set.
        file.set_permissions(model.permissions()).ok();
    }
    let written = io::copy(&mut contents, &mut file).and_then(|_| file.sync_all());
    if written.is_err() {
        fs::remove_file(path).ok();
    }
    written
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

#[cfg(feature = "client")]
pub fn write_png(path: &Path, [width, height]: [u32; 2], rgb: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(io::BufWriter::new(File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    Ok(writer.finish()?)
}
