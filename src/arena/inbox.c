#include "arena/inbox.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    READ_AHEAD = 256 /* commands; there is no limit during a task, since `stop` may come next */
};

struct letter {
    struct letter *next;
    enum effect effect;
    char text[];
};

static bool is_busy(const struct inbox *inbox)
{
    return inbox->task.counting || inbox->task.searching;
}

static bool is_endless(const struct inbox *inbox)
{
    return inbox->task.infinite || inbox->pondering;
}

/* Takes out the letter after `before`, or with NULL, the first. */
static struct letter *take_after(struct inbox *inbox, struct letter *before)
{
    struct letter **link = before ? &before->next : &inbox->first;
    struct letter *letter = *link;
    assert(letter && inbox->effects[letter->effect] > 0);
    *link = letter->next;
    if (inbox->last == letter)
        inbox->last = before;
    inbox->length--;
    inbox->effects[letter->effect]--;
    return letter;
}

static void obey_out_of_turn(struct inbox *inbox)
{
    struct letter *before = NULL;
    while (inbox->effects[EFFECT_NONE] > 0) {
        struct letter *letter = before ? before->next : inbox->first;
        assert(letter);
        if (letter->effect == EFFECT_NONE) {
            inbox->obey(inbox->context, take_after(inbox, before)->text, true);
            free(letter);
        } else {
            before = letter;
        }
    }
}

/* Lets the letters act on the task, after any change. The lock is held. */
static void heed_letters(struct inbox *inbox)
{
    const int *effects = inbox->effects;
    if (inbox->task.searching) {
        obey_out_of_turn(inbox);
        if (effects[EFFECT_PONDERHIT] > 0)
            inbox->pondering = false;
        if (effects[EFFECT_QUIT] > 0 ||
            (is_endless(inbox) && (effects[EFFECT_WAIT] > 0 || inbox->closed)))
            inbox->stop = true;
    }
    if (is_busy(inbox) && effects[EFFECT_STOP] > 0)
        inbox->stop = true;
    pthread_cond_broadcast(&inbox->changed);
}

bool inbox_put(struct inbox *inbox, const char *text, enum effect effect)
{
    const size_t size = strlen(text) + 1;
    struct letter *letter = xmalloc(sizeof *letter + size);
    if (!letter)
        return false;
    *letter = (struct letter){.effect = effect};
    memcpy(letter->text, text, size);

    pthread_mutex_lock(&inbox->lock);
    assert(!inbox->closed);
    while (inbox->length >= READ_AHEAD && !is_busy(inbox))
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    *(inbox->last ? &inbox->last->next : &inbox->first) = letter;
    inbox->last = letter;
    inbox->length++;
    inbox->effects[effect]++;
    heed_letters(inbox);
    pthread_mutex_unlock(&inbox->lock);
    return true;
}

void inbox_close(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    inbox->closed = true;
    heed_letters(inbox);
    pthread_mutex_unlock(&inbox->lock);
}

static struct letter *await_letter(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    assert(!is_busy(inbox));
    while (!inbox->first && !inbox->closed)
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    struct letter *letter = inbox->first ? take_after(inbox, NULL) : NULL;
    pthread_cond_broadcast(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
    return letter;
}

void inbox_serve(struct inbox *inbox)
{
    for (struct letter *letter; (letter = await_letter(inbox)) != NULL; free(letter))
        inbox->obey(inbox->context, letter->text, false);
}

void inbox_begin_task(struct inbox *inbox, struct inbox_task task)
{
    pthread_mutex_lock(&inbox->lock);
    assert(!is_busy(inbox) && task.counting != task.searching);
    inbox->task = task;
    inbox->stop = false;
    inbox->pondering = task.ponder;
    heed_letters(inbox);
    pthread_mutex_unlock(&inbox->lock);
}

void inbox_end_task(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    assert(is_busy(inbox));
    while (is_endless(inbox) && !inbox->stop)
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    inbox->task = (struct inbox_task){0};
    pthread_mutex_unlock(&inbox->lock);
}
