//! The stable name of each kind of diagnostic.

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A kind of diagnostic. Its [name](Self::name) never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that reports show, such as `unclosed-loop`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    /// A `[` has no `]`.
    UnclosedLoop = "unclosed-loop",
    /// A `]` has no `[`.
    UnopenedLoop = "unopened-loop",
    /// Punctuation in a comment runs as a command.
    CommandInProse = "command-in-prose",
    /// A loop is sure to be entered and never to end.
    EndlessLoop = "endless-loop",
    /// A move is sure to go left of cell 0.
    LeftOfStart = "left-of-start",
    /// Commands undo each other.
    CancellingPair = "cancelling-pair",
    /// Commands never run.
    DeadCode = "dead-code",
    /// A flexagon's text is not 18 characters long.
    TextLength = "text-length",
    /// A word is not one of the four flex moves.
    UnknownMove = "unknown-move",
    /// A quoted text has no closing quote.
    UnclosedQuote = "unclosed-quote",
    /// A list has no `]`.
    UnclosedList = "unclosed-list",
    /// A group of moves has no `)`.
    UnclosedGroup = "unclosed-group",
    /// Something stands where the grammar has no place for it, or is missing.
    Syntax = "syntax",
    /// A flexagon is moved left or right while it is away from the centre.
    IllegalFlex = "illegal-flex",
    /// A character is not a cell of this kind of grid.
    UnknownCell = "unknown-cell",
    /// A row is wider or narrower than the others.
    RaggedRow = "ragged-row",
    /// A map's header gives another size than its rows have.
    WrongHeader = "wrong-header",
    /// A file that should hold a grid has no cells.
    EmptyGrid = "empty-grid",
    /// A maze can be read as it stands, but may not have been meant that way.
    DoubtfulMaze = "doubtful-maze",
    /// An arrow in a map points ahead or back.
    ImpossibleTurn = "impossible-turn",
    /// A map's path enters a cell that is marked as unvisited.
    OffThePath = "off-the-path",
    /// An image is an animation, of which only the first frame is used.
    Animation = "animation",
    /// An option or a backend does not apply to this input.
    NotApplicable = "not-applicable",
    /// Nothing settles a file's language, so the likeliest is taken.
    AssumedLanguage = "assumed-language",
    /// An image does not seem to hold a program.
    NoProgram = "no-program",
    /// The program has more commands than the grid holds.
    DoesNotFit = "does-not-fit",
    /// The grid is one cell wide, which leaves no room to turn.
    TooNarrow = "too-narrow",
    /// The program moved left of cell 0 on a strict tape.
    TapeUnderflow = "tape-underflow",
    /// The tape reached its limit.
    TapeLimit = "tape-limit",
    /// The program took more steps than it was allowed.
    StepLimit = "step-limit",
    /// A source or an image is past its limit.
    TooLarge = "too-large",
    /// A file or a stream cannot be read.
    ReadFailed = "read-failed",
    /// A file is not an image in a format that boustro reads.
    UnsupportedImage = "unsupported-image",
    /// An image is cut off or corrupt.
    DamagedImage = "damaged-image",
    /// The output cannot be written.
    WriteFailed = "write-failed",
    /// The output would replace a file that is still needed.
    WouldOverwrite = "would-overwrite",
    /// A file has more diagnostics than are shown.
    MoreDiagnostics = "more-diagnostics",
    /// An image's program was found only after undoing a change to the image.
    RecoveredImage = "recovered-image",
    /// Part of the path lies under fully transparent pixels.
    TransparentPixels = "transparent-pixels",
    /// An Ook! program has an odd number of words.
    HalfPair = "half-pair",
    /// `Ook? Ook?` is not a command.
    UnknownPair = "unknown-pair",
    /// A line of Ook! can be read as it stands, but may not have been meant that way.
    DoubtfulOok = "doubtful-ook",
    /// A text that is read as BF seems to be Ook!.
    LooksLikeOok = "looks-like-ook",
    /// A map's path crosses a command more than once.
    RepeatedCommand = "repeated-command",
    /// The program ran for longer than it was allowed.
    TimeLimit = "time-limit",
    /// The user interrupted the running program.
    Interrupted = "interrupted",
    /// `fmt --check` found a file that formatting would change.
    Unformatted = "unformatted",
    /// A maze's start is not connected to any exit.
    NoRoute = "no-route",
    /// No grid of cells fits a maze's picture.
    NoGrid = "no-grid",
    /// The built-in font cannot print a character.
    MissingGlyph = "missing-glyph",
    /// A passphrase is needed, and none could be had.
    NoPassphrase = "no-passphrase",
    /// The passphrase does not open the note.
    WrongPassphrase = "wrong-passphrase",
    /// The output that was to be decrypted is not an age file.
    NotEncrypted = "not-encrypted",
    /// A note has been changed or cut off.
    DamagedNote = "damaged-note",
    /// An image would not be read as the program that it was to hold.
    UnreadableImage = "unreadable-image",
    /// A program keeps reading after its input has ended.
    EndlessInput = "endless-input",
    /// `fmt` has left a file as it is, since formatting might destroy it.
    LeftAlone = "left-alone",
    /// A code from another crate. [`Diagnostic::code_name`](super::Diagnostic::code_name) says
    /// which.
    Custom = "custom",
}

impl From<Code> for &'static str {
    fn from(code: Code) -> Self {
        code.name()
    }
}

impl Code {
    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&code| code != Self::Custom)
    }

    /// The code with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::built_in().find(|code| code.name() == name)
    }

    /// Its section of the manual, as Markdown. The first line sums it up.
    pub(crate) fn explanation(self) -> &'static str {
        let mut sections = include_str!("../../docs/codes.md").split("\n### ");
        let own = sections
            .find_map(|section| section.strip_prefix(self.name())?.strip_prefix(['\r', '\n']));
        own.and_then(|section| section.split("\n## ").next()).unwrap_or_default().trim()
    }
}
