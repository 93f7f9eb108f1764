#include "core/grammar/cpfg/numbers.h"

#include <glib.h>
#include <string.h>

static const double LARGEST = 1e30;

static Span skip_separators(Span text) {
    return span_from(text, MIN(strspn(text.at, " \t\n,"), text.length));
}

int numbers_take(Span *rest, double *numbers, int most) {
    int count = 0;
    for (; count < most; count++) {
        Span text = skip_separators(*rest);
        Span word = {text.at, MIN(strspn(text.at, "0123456789+-.eE"), text.length)};
        while (word.length > 0 && char_lower(word.at[word.length - 1]) == 'e')
            word.length--;
        double number = 0;
        if (!span_number(word, &number) || fabs(number) > LARGEST)
            break;
        numbers[count] = number;
        *rest = span_from(text, word.length);
    }
    return count;
}

bool numbers_expect(Reader *reader, Span *rest, double *numbers, int count, const char *what) {
    for (int done = 0; (done += numbers_take(rest, numbers + done, count - done)) < count;) {
        *rest = skip_separators(*rest);
        if (rest->length == 0 || !g_ascii_isalpha(*rest->at))
            return reader_error(reader, rest->at, "expected %s", what);
        do
            *rest = span_from(*rest, 1);
        while (rest->length > 0 && (char_is_word(*rest->at) || *rest->at == ':') &&
               !(rest->at[-1] == ':' && char_is_digit(*rest->at)));
    }
    return true;
}

Span numbers_take_word(Span *rest) {
    *rest = skip_separators(*rest);
    Span word = {rest->at, MIN(strcspn(rest->at, " \t\n,"), rest->length)};
    word.length += word.length == 0 && rest->length > 0; // a zero byte
    *rest = span_from(*rest, word.length);
    return word;
}
