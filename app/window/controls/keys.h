// What the keys, the mouse and the gamepad ask for.
#pragma once

typedef enum {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_HELP,
    ACTION_FIGURES,
    ACTION_PATH_TRACE,
    ACTION_SCREENSHOT,
    ACTION_PRINT_COMMAND,
    ACTION_ADD_KEY,
    ACTION_RECORD,
    ACTION_STEP_KEY,
    ACTION_REPLACE_KEY,
    ACTION_DELETE_KEY,
    ACTION_UNDO,
    ACTION_FRAME,
    ACTION_GO_BACK,
    ACTION_RELOAD,
    ACTION_SEED,
    ACTION_LENS,
    ACTION_SHADE,
    ACTION_TEMPORAL,
    ACTION_FOV,
    ACTION_SUN_FRAME,
    ACTION_SUN_RESTORE,
    ACTION_PICK_SLIDER,
    ACTION_SLIDER,
    ACTION_PAUSE,
    ACTION_REWIND,
    ACTIONS,
} Action;

typedef struct {
    Action action;
    int step; // 1 or -1
} Press;

// Keys are named by their positions on a US keyboard.
typedef struct {
    const char *keys, *help;
} KeyHelp;
extern const KeyHelp KEY_HELP[]; // ends with a zeroed row

// `key` is a GLFW key, and `button` one of GLFW's gamepad buttons. Shift turns a step around.
Press keys_press(int key, int modifiers, int repeated);
Press keys_gamepad_press(int button);
