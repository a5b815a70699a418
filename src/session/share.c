/* Either program may replace the file at any time, and a copy of it may come late or in part. So
 * nothing rests on which write was the last. All that the players can do only ever grows: the main
 * line, the seats that are taken, the ply of each side's latest offers, the result, and the count
 * of takebacks, with which the line may shrink. Each program keeps the greater of its own and the
 * file's, and writes the file whenever that has less. Both thus come to the same game, even where
 * their writes cross. */
#include "session/share.h"

#include "base/random.h"
#include "base/text.h"
#include "record/edit.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 1 << 20,
    GROUP_WRITES = S_IRGRP | S_IWGRP,
    OTHERS_WRITE = S_IROTH | S_IWOTH
};

/* The state of play */

static int plies_of(const struct record *record)
{
    return node_last(record->root)->ply;
}

static enum side mover_of(const struct record *record, int ply)
{
    return ply % SIDES == 1 ? record->start.turn : side_other(record->start.turn);
}

static enum result result_by_rule(const struct record *record)
{
    enum result result = RESULT_UNFINISHED;
    record_result_by_rule(record, &result);
    return result;
}

int share_common_plies(const struct record *a, const struct record *b)
{
    const struct node *ours = a->root;
    for (const struct node *theirs = b->root;
         ours->next && theirs->next && move_equal(ours->next->move, theirs->next->move);
         theirs = theirs->next)
        ours = ours->next;
    return ours->ply;
}

static uint64_t digest_play(const struct record *record)
{
    uint64_t digest = (uint64_t)record->result;
    for (const struct node *node = record->root->next; node; node = node->next)
        digest = digest_after(digest, node->move);
    return digest | 1;
}

/* Whether the other side has made no move since the offer. */
static bool is_unanswered(const struct record *record, enum side side, enum offer offer)
{
    const int made = document_sharing(record).offered[side][offer];
    const int plies = plies_of(record);
    return made != NOT_OFFERED &&
           (plies == made || (plies == made + 1 && mover_of(record, plies) == side));
}

/* To play on withdraws a request to take back. It is still honoured if the answer crosses the move.
 */
bool share_has_offered(const struct record *record, enum side side, enum offer offer)
{
    return record->result == RESULT_UNFINISHED && is_unanswered(record, side, offer) &&
           (offer == OFFER_DRAW ||
            document_sharing(record).offered[side][offer] == plies_of(record));
}

/* The plies that are left once the last move up to `ply` that this side made is gone. */
static int plies_after_takeback(const struct record *record, enum side side, int ply)
{
    return ply - (mover_of(record, ply) == side ? 1 : 2);
}

static void cut_line(struct record *record, int plies)
{
    for (struct node *last = node_at(record->root, plies); last->next;)
        patch_delete(NULL, last->next);
}

static void forget_offers(struct sharing *sharing)
{
    for (int side = 0; side < SIDES; side++)
        for (int offer = 0; offer < OFFERS; offer++)
            sharing->offered[side][offer] = NOT_OFFERED;
}

/* Grants that side's request. */
static void take_back(struct record *record, enum side side)
{
    struct sharing sharing = document_sharing(record);
    const int plies = plies_after_takeback(record, side, sharing.offered[side][OFFER_TAKEBACK]);
    if (record->result == RESULT_DRAW || result_by_rule(record) != RESULT_UNFINISHED)
        record->result = RESULT_UNFINISHED;
    cut_line(record, plies > 0 ? plies : 0);
    sharing.takebacks++;
    forget_offers(&sharing);
    document_set_sharing(record, &sharing);
}

/* Whether the file's version lacks any of the play that ours has, once ours has taken it in. */
static bool lacks_play(const struct record *theirs, const struct record *ours)
{
    const struct sharing there = document_sharing(theirs);
    const struct sharing here = document_sharing(ours);
    bool lacks = there.takebacks < here.takebacks || plies_of(theirs) < plies_of(ours) ||
                 theirs->result != ours->result;
    for (int side = 0; side < SIDES; side++) {
        lacks = lacks || (here.holders[side] != 0 && there.holders[side] == 0);
        for (int offer = 0; offer < OFFERS; offer++)
            lacks = lacks || there.offered[side][offer] < here.offered[side][offer];
    }
    return lacks;
}

/* Judging what arrives. Each step adds to `ours`, a copy, on behalf of the side `you`. */

static bool take_seats(struct record *ours, const struct record *theirs, enum side you,
                       struct error *error)
{
    const struct sharing there = document_sharing(theirs);
    struct sharing here = document_sharing(ours);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        if (here.holders[side] == 0)
            here.holders[side] = there.holders[side];
        if (there.holders[side] != 0 && there.holders[side] != here.holders[side])
            return error_set(error, "other-player", "someone else has taken %s's seat",
                             side_title(side));
        if (heading_says_something(theirs->players[side]) && side != you)
            record_set_text(&ours->players[side], theirs->players[side]);
    }
    document_set_sharing(ours, &here);
    return true;
}

static bool take_takeback(struct record *ours, const struct record *theirs, enum side you,
                          struct error *error)
{
    const int more = document_sharing(theirs).takebacks - document_sharing(ours).takebacks;
    if (more > 1 || (more == 1 && !is_unanswered(ours, you, OFFER_TAKEBACK)))
        return error_set(error, "changed-past", "a move is taken back that you did not ask for");
    if (more == 1)
        take_back(ours, you);
    return true;
}

/* A move may have crossed a result that you brought about, and no other. */
static bool may_go_on(const struct record *ours, enum side you)
{
    if (ours->result == RESULT_UNFINISHED)
        return true;
    return result_by_rule(ours) == RESULT_UNFINISHED &&
           (ours->result == RESULT_DRAW ? is_unanswered(ours, side_other(you), OFFER_DRAW)
                                        : ours->result != result_win_for(you));
}

static bool take_moves(struct record *ours, const struct record *theirs, enum side you,
                       struct error *error)
{
    const int common = share_common_plies(ours, theirs);
    struct node *last = node_at(ours->root, common);
    for (const struct node *next = node_at(theirs->root, common)->next; next; next = next->next) {
        struct sentence move = {""};
        sentence_add(&move, "ply %d, %s,", next->ply, move_name(ours->game, next->move).text);
        if (last->next)
            return error_set(error, "changed-past", "the past has changed: %s was %s", move.text,
                             move_name(ours->game, last->next->move).text);
        if (mover_of(ours, next->ply) == you)
            return error_set(error, "wrong-side", "%s is a move for your side", move.text);
        if (!may_go_on(ours, you))
            return error_set(error, "game-over", "%s comes after the end", move.text);
        last = node_add(last, next->move, error);
        if (!last)
            return false;
    }
    return true;
}

static void take_offers(struct record *ours, const struct record *theirs, enum side friend)
{
    const struct sharing there = document_sharing(theirs);
    struct sharing here = document_sharing(ours);
    for (int offer = 0; offer < OFFERS; offer++) {
        const int ply = there.offered[friend][offer];
        if (ply > here.offered[friend][offer] && ply <= plies_of(theirs))
            here.offered[friend][offer] = ply;
    }
    document_set_sharing(ours, &here);
}

/* Where two results have crossed, both programs choose alike: the board's, a draw, White's win. */
static bool take_result(struct record *ours, const struct record *theirs, enum side you,
                        struct error *error)
{
    const enum result by_rule = result_by_rule(ours);
    const enum result claimed = theirs->result;
    if (by_rule != RESULT_UNFINISHED)
        ours->result = by_rule;
    if (by_rule != RESULT_UNFINISHED || claimed == RESULT_UNFINISHED || claimed == ours->result)
        return true;
    if (claimed == result_win_for(side_other(you)))
        return error_set(error, "bad-result", "it has you resign, which you did not");
    if (claimed == RESULT_DRAW && !is_unanswered(ours, you, OFFER_DRAW))
        return error_set(error, "bad-result", "it has a draw that you did not offer");
    if (ours->result == RESULT_UNFINISHED ||
        (ours->result != RESULT_DRAW && claimed != RESULT_BLACK))
        ours->result = claimed;
    return true;
}

/* Of a version from before the last takeback, only a resignation still counts. */
static bool take_play(struct record *ours, const struct record *theirs, enum side you,
                      struct error *error)
{
    if (!take_seats(ours, theirs, you, error) || !take_takeback(ours, theirs, you, error))
        return false;
    if (document_sharing(theirs).takebacks < document_sharing(ours).takebacks)
        return theirs->result != result_win_for(you) ||
               result_by_rule(theirs) != RESULT_UNFINISHED || take_result(ours, theirs, you, error);
    if (!take_moves(ours, theirs, you, error))
        return false;
    take_offers(ours, theirs, side_other(you));
    return take_result(ours, theirs, you, error);
}

void share_add_tags(struct record *ours, const struct record *theirs)
{
    for (size_t i = 0; i < theirs->tag_count; i++)
        if (!record_tag(ours, theirs->tags[i].name))
            record_set_tag(ours, theirs->tags[i].name, theirs->tags[i].value);
}

/* Notes are only ever added to, since a late copy cannot be told from a deletion. */
static bool take_notes(struct record *ours, const struct record *theirs, struct error *error)
{
    if (document_sharing(theirs).takebacks < document_sharing(ours).takebacks)
        return true;
    share_add_tags(ours, theirs);
    return patch_graft(NULL, ours->root, theirs->root, error) != NULL;
}

/* Reading the file */

struct version {
    struct record record;
    enum format format;
    unsigned losses;
    uint64_t digest;
};

/* The friend may put anything there, so no link is followed and no pipe is waited for. */
static int open_plain(const char *path, int mode, struct stat *status, struct error *error)
{
    const int descriptor = open(path, mode | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0 && fstat(descriptor, status) == 0 && S_ISREG(status->st_mode))
        return descriptor;
    if (descriptor >= 0 || errno == ELOOP)
        error_set(error, "not-a-file", "it is no longer a plain file");
    else if (errno == ENOENT)
        error_set(error, "gone", "the file is gone");
    else
        error_set(error, mode == O_RDONLY ? "cannot-read" : "cannot-write", "you cannot %s it: %s",
                  mode == O_RDONLY ? "read" : "write", strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static bool read_bytes(const char *path, struct buffer *bytes, struct error *error)
{
    struct stat status;
    const int descriptor = open_plain(path, O_RDONLY, &status, error);
    if (descriptor < 0)
        return false;
    char chunk[BUFSIZ];
    ssize_t count = 0;
    while (bytes->length <= LARGEST_FILE && (count = read(descriptor, chunk, sizeof chunk)) > 0)
        buffer_add(bytes, chunk, (size_t)count);
    if (count < 0)
        error_set(error, "cannot-read", "you cannot read it: %s", strerror(errno));
    else if (count > 0)
        error_set(error, "limit", "it is too large for a shared game");
    close(descriptor);
    return count == 0;
}

/* It reads the bytes, since a network folder may tell an old size and time until it is opened. */
uint64_t share_glance(const struct session *session)
{
    struct buffer bytes = {0};
    struct error error;
    const char *path = session->home.path;
    uint64_t digest = read_bytes(path, &bytes, &error) ? file_digest_bytes(&bytes)
                                                       : digest_text(0, error.message);
    buffer_free(&bytes);
    if (session_has_shared_seat(session) && session_has_unsaved_changes(session) &&
        access(path, W_OK) != 0)
        digest = ~digest;
    return digest;
}

/* PDN that is cut short may be a legal game, even with another last move: 6-1 for 6-10. */
static bool ends_as_pdn_does(const struct buffer *bytes, const struct game *game)
{
    const char *text = buffer_text(bytes);
    size_t end = bytes->length;
    while (end > 0 && text[end - 1] != '\0' && strchr(" \t\r\n", text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && !strchr(" \t\r\n})", text[start - 1]))
        start--;
    struct word last;
    enum result result = RESULT_UNFINISHED;
    snprintf(last.text, sizeof last.text, "%.*s", (int)(end - start), text + start);
    return start < end && typed_result(last.text, game, &result);
}

static bool refuse_as_partial(struct error *error)
{
    return error_set(error, "partial", "it stops before its end, and may be half synced");
}

/* YAML is whole if it has the key `shared`, which comes after the moves. */
static bool take_version(struct reader *reader, const struct buffer *bytes, const struct game *game,
                         struct version *version, struct error *error)
{
    struct reading *reading = reader_next(reader);
    if (!reading || (reading->format != FORMAT_YAML && !ends_as_pdn_does(bytes, game)))
        return refuse_as_partial(error);
    if (!reading_accept(reading, error)) {
        if (reading->status == READING_UNREADABLE)
            error_append(error, " (it may be half synced)");
        return false;
    }
    if (document_kind(reading) != DOCUMENT_GAME)
        return error_set(error, "other-game", "it holds more than a game");
    version->format = reading->format;
    version->record = reading_take(reading);
    record_drop_key(&version->record, "resume");
    document_set_computer(&version->record, (struct computer){0});
    if (reader_next(reader))
        return error_set(error, "many-games", "it holds more than one game");
    version->losses = reader_losses(reader);
    return true;
}

/* Refuses any other shared game than ours. The caller frees the record, also after a failure. */
static bool read_version(const struct session *session, struct version *version,
                         struct error *error)
{
    const struct record *ours = &session->record;
    const struct reader_options options = {.game = ours->game, .schema = &document_schema};
    struct buffer bytes = {0};
    *version = (struct version){0};
    struct reader *reader =
        read_bytes(session->home.path, &bytes, error)
            ? reader_open_memory(buffer_text(&bytes), bytes.length, &options, error)
            : NULL;
    const bool read = reader && take_version(reader, &bytes, ours->game, version, error);
    version->digest = file_digest_bytes(&bytes);
    reader_close(reader);
    buffer_free(&bytes);
    if (!read)
        return false;
    const struct record *theirs = &version->record;
    const uint32_t id = document_sharing(theirs).id;
    if (id == 0 && document_sharing(ours).id != 0)
        return error_set(error, "partial", "it holds no shared game, and may be half synced");
    return (id == document_sharing(ours).id && theirs->game == ours->game &&
            position_equal(&theirs->start, &ours->start)) ||
           error_set(error, "other-game", "it holds another game");
}

/* Writing the file */

static void folder_of(const char *path, char folder[FILE_PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    assert(slash);
    snprintf(folder, FILE_PATH_SIZE, "%.*s", slash == path ? 1 : (int)(slash - path), path);
}

static enum writers admitted(mode_t mode, mode_t group, mode_t others)
{
    if ((mode & others) == others)
        return WRITERS_ALL;
    return (mode & group) == group ? WRITERS_GROUP : WRITERS_OWNER;
}

enum writers share_writers(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return WRITERS_OWNER;
    enum writers writers = admitted(status.st_mode, GROUP_WRITES, OTHERS_WRITE);
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        char folder[FILE_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        const enum writers entering =
            stat(folder, &status) == 0 ? admitted(status.st_mode, S_IXGRP, S_IXOTH) : writers;
        writers = entering < writers ? entering : writers;
    }
    return writers;
}

/* Whatever the umask, whoever may write in the folder may write the file. */
static void open_to_folder(int descriptor, const char *path)
{
    char name[FILE_PATH_SIZE];
    struct stat folder;
    struct stat file;
    folder_of(path, name);
    if (stat(name, &folder) != 0 || fstat(descriptor, &file) != 0)
        return;
    if (folder.st_mode & S_IWOTH)
        file.st_mode |= GROUP_WRITES | OTHERS_WRITE;
    else if ((folder.st_mode & S_IWGRP) && fchown(descriptor, (uid_t)-1, folder.st_gid) == 0)
        file.st_mode |= GROUP_WRITES;
    fchmod(descriptor, file.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

/* A shorter text is first padded with blank lines, so that one write leaves a whole game. */
static bool write_in_place(const char *path, struct buffer *text, struct error *error)
{
    struct stat old;
    const size_t length = text->length;
    const int descriptor = open_plain(path, O_WRONLY, &old, error);
    if (descriptor < 0)
        return false;
    while (text->length < (size_t)old.st_size && text->length < LARGEST_FILE)
        buffer_add(text, "\n", 1);
    errno = ENOSPC; /* where the write falls short */
    const bool written = write(descriptor, text->bytes, text->length) == (ssize_t)text->length &&
                         ftruncate(descriptor, (off_t)length) == 0 && fsync(descriptor) == 0;
    if (!written)
        error_set(error, "cannot-write", "you cannot write it: %s", strerror(errno));
    close(descriptor);
    buffer_cut(text, length);
    return written;
}

/* Only its owner replaces the file by a rename. A sticky folder refuses that to anyone else, and in
 * any other it would take the file from its owner. No backup is made: each player has a copy. */
static bool write_bytes(const char *path, struct buffer *text, bool opening, struct error *error)
{
    char folder[FILE_PATH_SIZE];
    struct stat old;
    struct new_file file;
    folder_of(path, folder);
    const bool exists = lstat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || old.st_uid != geteuid() || access(folder, W_OK) != 0))
        return write_in_place(path, text, error);
    if (!file_begin(&file, path, error))
        return false;
    if (opening || !exists)
        open_to_folder(fileno(file.stream), path);
    fputs(text->bytes, file.stream);
    return file_commit(&file, error);
}

/* Notes that the file, with this digest, has all of the game. */
static void agree(struct session *session, uint64_t digest)
{
    char *path = xstrdup(session->home.path);
    session_set_home(session, path, (struct reader_options){0}, (struct bookmark){1, digest});
    free(path);
}

static bool write_version(struct session *session, enum format format, bool opening,
                          struct error *error)
{
    struct buffer text = {0};
    FILE *stream = memory_stream_open(&text.bytes, &text.length);
    record_write(stream, &session->record, format);
    memory_stream_close(stream);
    text.capacity = text.length + 1;
    const bool written = write_bytes(session->home.path, &text, opening, error);
    if (written)
        agree(session, file_digest_bytes(&text));
    buffer_free(&text);
    return written;
}

/* Exchanging */

/* Puts the file's name and the fault's place there into its message. Returns false. */
static bool blame(const struct session *session, struct error *error)
{
    const struct error fault = *error;
    const char *name = home_name(&session->home);
    if (fault.line > 0)
        return error_set(error, fault.code, "%s:%zu: %s", name, fault.line, fault.message);
    return !strstr(fault.message, session->home.path) &&
           error_set(error, fault.code, "%s: %s", name, fault.message);
}

/* Programs on one machine take turns from reading the file to writing it. End with `file_abandon`.
 */
static bool take_turn(const struct session *session, struct new_file *turn, struct error *error)
{
    *turn = (struct new_file){0};
    snprintf(turn->path, sizeof turn->path, "%s", session->home.path);
    return file_lock(turn, error);
}

/* What a patch would bring back is out of date once the friend has acted. */
static bool become(struct session *session, const struct record *record, struct error *error)
{
    const bool live = session->record.result == RESULT_UNFINISHED;
    const uint64_t changes = session->changes;
    if (!session_absorb(session, &(struct session){.record = *record}, true, error))
        return false;
    if (live && session->changes != changes) {
        session_forget_history(session);
        session->held.count = 0;
    }
    return true;
}

static void note_ending(struct session *session)
{
    const struct record *record = &session->record;
    session->seat.ended = record->result != RESULT_UNFINISHED ? digest_play(record) : 0;
}

static bool exchange(struct session *session, const struct version *version, bool *restored,
                     struct error *error)
{
    const struct record *theirs = &version->record;
    const bool unsaved = session_has_unsaved_changes(session);
    const bool live = session->record.result == RESULT_UNFINISHED;
    const bool is_new = version->digest != session->home.bookmark.digest;
    struct record merged;
    if (!record_copy(&merged, &session->record, error))
        return false;
    const bool taken = take_play(&merged, theirs, session->seat.side, error) &&
                       (!is_new || take_notes(&merged, theirs, error)) &&
                       become(session, &merged, error);
    record_free(&merged);
    if (!taken)
        return false;
    if (lacks_play(theirs, &session->record) || (unsaved && live)) {
        *restored = !unsaved;
        return write_version(session, version->format, false, error);
    }
    const uint64_t saved = session->home.saved;
    agree(session, version->digest);
    if (unsaved && record_lacks(theirs, &session->record))
        session->home.saved = saved;
    return true;
}

bool share_is_watched(const struct session *session)
{
    /* A game among others in a file has no claim to it, and is only a copy. */
    return session->home.path && !session_has_shared_seat(session) && session->claims[0] != 0 &&
           session->record.result == RESULT_UNFINISHED &&
           document_sharing(&session->record).id != 0;
}

/* The moves that are played stay the main line, whatever the watcher has tried. */
static bool watch(struct session *session, const struct version *version, struct error *error)
{
    const bool unsaved = session_has_unsaved_changes(session);
    const uint64_t saved = session->home.saved;
    if (version->digest == session->home.bookmark.digest)
        return true;
    struct record merged;
    const bool taken = record_copy(&merged, &version->record, error) &&
                       (!unsaved || record_join(&merged, &session->record, error)) &&
                       become(session, &merged, error);
    record_free(&merged);
    if (!taken)
        return false;
    agree(session, version->digest);
    if (unsaved)
        session->home.saved = saved;
    return true;
}

bool share_exchange(struct session *session, bool *restored, struct error *error)
{
    const bool seated = session_has_shared_seat(session);
    assert(session->home.path);
    *restored = false;
    if (session->seat.ended != 0 && session->seat.ended != digest_play(&session->record)) {
        session->seat = (struct seat){0};
        return true;
    }
    struct new_file turn;
    struct version version = {0};
    const bool done =
        take_turn(session, &turn, error) && read_version(session, &version, error) &&
        (seated ? exchange(session, &version, restored, error) : watch(session, &version, error));
    file_abandon(&turn);
    record_free(&version.record);
    if (seated)
        note_ending(session);
    return done || blame(session, error);
}

bool share_overwrite(struct session *session, struct error *error)
{
    struct new_file turn;
    struct version version = {0};
    bool done = take_turn(session, &turn, error);
    if (done) {
        const bool read = read_version(session, &version, error);
        const enum format format = read ? version.format : format_for_path(session->home.path);
        done = write_version(session, format, false, error);
    }
    file_abandon(&turn);
    record_free(&version.record);
    return done || blame(session, error);
}

bool share_revert(struct session *session, struct error *error)
{
    struct version version;
    const bool done =
        read_version(session, &version, error) &&
        session_absorb(session, &(struct session){.record = version.record}, true, error);
    if (done) {
        agree(session, version.digest);
        note_ending(session);
    }
    record_free(&version.record);
    return done || blame(session, error);
}

static const char *awaited_in(const struct record *record, enum side you)
{
    if (record->result != RESULT_UNFINISHED)
        return NULL;
    if (mover_of(record, plies_of(record) + 1) == you)
        return "your move";
    return share_has_offered(record, side_other(you), OFFER_DRAW) ||
                   share_has_offered(record, side_other(you), OFFER_TAKEBACK)
               ? "your answer"
               : NULL;
}

const char *share_awaits(const struct session *session)
{
    const enum side you = session->seat.side;
    if (session->seat.kind == SEAT_NONE)
        return NULL;
    const char *awaited = awaited_in(&session->record, you);
    if (!session_is_shared(session))
        return awaited;
    struct version version;
    struct record merged = {0};
    struct error error;
    if (read_version(session, &version, &error) && record_copy(&merged, &session->record, &error) &&
        take_play(&merged, &version.record, you, &error)) {
        awaited = merged.result != RESULT_UNFINISHED ? "has ended" : awaited_in(&merged, you);
        if (!awaited && lacks_play(&version.record, &merged))
            awaited = "to be sent";
    }
    record_free(&merged);
    record_free(&version.record);
    return awaited;
}

static bool is_waiting(const struct session *session)
{
    return share_awaits(session) != NULL;
}

int share_count_waiting(const struct saved_games *games)
{
    return saved_games_count_seated(games, is_waiting);
}

/* Offers */

bool share_offer(struct session *session, enum offer offer, struct error *error)
{
    struct record *record = &session->record;
    struct sharing sharing = document_sharing(record);
    const enum side you = session->seat.side;
    assert(session_is_shared(session));
    if (offer == OFFER_TAKEBACK && plies_after_takeback(record, you, plies_of(record)) < 0)
        return error_set(error, "nothing-to-undo", "There is no move of yours to take back.");
    sharing.offered[you][offer] = plies_of(record);
    document_set_sharing(record, &sharing);
    session_forget_history(session);
    return true;
}

void share_accept(struct session *session, enum offer offer)
{
    const enum side friend = side_other(session->seat.side);
    struct record record;
    struct error none; /* a record that gets no deeper can be copied */
    assert(share_has_offered(&session->record, friend, offer));
    if (!record_copy(&record, &session->record, &none))
        return;
    if (offer == OFFER_DRAW)
        record.result = RESULT_DRAW;
    else
        take_back(&record, friend);
    become(session, &record, &none);
    session_visit(session, node_last(session->record.root));
    record_free(&record);
}

/* Taking a seat */

/* Stands for this login on this machine, and tells nothing of either. */
static uint32_t holder_here(uint32_t id)
{
    char machine[FILE_PATH_SIZE] = "";
    char folder[FILE_PATH_SIZE] = "";
    gethostname(machine, sizeof machine - 1);
    file_state_folder(folder, &(struct error){0});
    return (uint32_t)digest_text(digest_text((uint64_t)geteuid() << 32 | id, machine), folder) | 1;
}

/* The side that bears the player's name, or SIDE_TO_MOVE. */
static int side_named(const struct record *record, const char *name)
{
    for (int side = 0; side < SIDES; side++)
        if (record->players[side] && strcmp(record->players[side], name) == 0)
            return side;
    return SIDE_TO_MOVE;
}

/* A game that is not shared yet gets its key. */
static void sit(struct session *session, enum side side, const char *name)
{
    struct record *record = &session->record;
    struct sharing sharing = document_sharing(record);
    session_set_clock(session, (struct time_control){0});
    session->seat = (struct seat){.kind = SEAT_SHARED, .side = side};
    session->computer.plays = false;
    session_set_side(session, side);
    session_record_players(session);
    session->own_name[0] = '\0';
    if (*name != '\0' && !heading_says_something(record->players[side]))
        record_set_text(&record->players[side], name);
    if (sharing.id == 0)
        sharing.id = (uint32_t)bits_mix(random_fresh_seed()) | 1;
    if (sharing.holders[side] == 0)
        sharing.holders[side] = holder_here(sharing.id);
    document_set_sharing(record, &sharing);
    session_forget_history(session);
    session_visit(session, node_last(record->root));
    note_ending(session);
}

static enum side own_side(const struct session *game, const char *name)
{
    const int named = side_named(&game->record, name);
    if (game->seat.kind != SEAT_NONE)
        return game->seat.side;
    if (game->computer.plays || game->side_chosen)
        return side_other(game->computer.side);
    return named != SIDE_TO_MOVE ? (enum side)named : game->bottom;
}

static bool expect_unfinished(const struct session *game, struct error *error)
{
    return game->record.result == RESULT_UNFINISHED ||
           error_set(error, "game-over", "This game is over. Start one with `new` to share it.");
}

bool share_begin(struct session *shared, const struct session *game, const char *path, int side,
                 const struct settings *settings, struct error *error)
{
    const enum format format = format_for_path(path);
    struct record record;
    if (format == FORMAT_LINES || format_foreign_ending(path))
        return error_set(error, "bad-ending", "Give a shared game the ending .pdn or .yaml.");
    if (!expect_unfinished(game, error) || !record_copy(&record, &game->record, error))
        return false;
    record_drop_key(&record, SHARING_KEY);
    /* To choose the second side has the computer open at once, which is the friend's to do. */
    if (plies_of(&record) == 1 && session_computer_has(game, record.start.turn))
        cut_line(&record, 0);
    session_adopt(shared, record);
    shared->clock = game->clock;
    memcpy(shared->own_name, game->own_name, sizeof shared->own_name);
    shared->home.path = xstrdup(path);
    sit(shared, side != SIDE_TO_MOVE ? (enum side)side : own_side(game, settings->name),
        settings->name);
    if (write_version(shared, format, true, error))
        return true;
    blame(shared, error);
    session_free(shared);
    return false;
}

/* SIDE_TO_MOVE where there is none. */
static int find_seat(const struct session *session, int asked, const char *name)
{
    const struct sharing sharing = document_sharing(&session->record);
    const int named = side_named(&session->record, name);
    if (asked != SIDE_TO_MOVE)
        return asked;
    if (sharing.id == 0)
        return (int)own_side(session, name);
    for (int side = 0; side < SIDES; side++)
        if (sharing.holders[side] == holder_here(sharing.id))
            return side;
    for (int side = 0; named == SIDE_TO_MOVE && side < SIDES; side++)
        if (sharing.holders[side] == 0 && session->record.result == RESULT_UNFINISHED)
            return side;
    return named;
}

static bool join(struct session *session, const struct version *version, int asked,
                 const char *name, struct error *error)
{
    const bool opening = document_sharing(&version->record).id == 0;
    if (opening && (version->losses != 0 || version->format == FORMAT_LINES))
        return error_set(error, "exists", "it cannot be shared as it is, so choose a new name");
    if (!(opening ? expect_unfinished(session, error) : become(session, &version->record, error)))
        return false;
    const int side = find_seat(session, asked, name);
    if (side != SIDE_TO_MOVE && access(session->home.path, W_OK) != 0)
        return error_set(error, "cannot-write",
                         "you cannot write it (%s), so you can only watch until its owner lets you",
                         strerror(errno));
    if (!opening)
        agree(session, version->digest);
    if (side == SIDE_TO_MOVE)
        return true;
    sit(session, (enum side)side, name);
    return !session_has_unsaved_changes(session) ||
           write_version(session, version->format, opening, error);
}

bool share_join(struct session *session, int side, const struct settings *settings,
                struct error *error)
{
    assert(session->home.path);
    if (session_has_shared_seat(session))
        return side == SIDE_TO_MOVE || side == (int)session->seat.side ||
               error_set(error, "usage", "You have %s in this game.",
                         side_title(session->seat.side));
    struct new_file turn;
    struct version version = {0};
    const bool joined = take_turn(session, &turn, error) &&
                        read_version(session, &version, error) &&
                        join(session, &version, side, settings->name, error);
    file_abandon(&turn);
    record_free(&version.record);
    return joined || blame(session, error);
}
